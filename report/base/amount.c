#include "report/base/amount.h"

#include <ctype.h>

#include "report/base/pattern.h"
#include "report/base/text.h"

static struct pattern numbers = {
    .source =
        "^(([0-9]+|[1-9][0-9]{0,2}([,_][0-9]{3})+)(\\.[0-9]+)?|\\.[0-9]+)([eE]\\+?[0-9]{1,2})?$"};
static struct pattern units = {.source = "^([kKmMgGtT][iI]?)?[bB]?$"};
static struct pattern dotted_thousands = {.source = "^[1-9][0-9]{0,2}\\.[0-9]{3}$"};
static struct pattern percentages = {.source = "^([0-9]+(\\.[0-9]+)?|\\.[0-9]+) ?%?$"};

static long double value_of(const char *number) {
    char *digits = text_format("%s", number), *end = digits;
    for (; *number; number++)
        if (*number != ',' && *number != '_') *end++ = *number;
    *end = '\0';
    return strtold(digits, NULL);
}

static long double scale_of(const char *unit) {
    static const char prefixes[] = "kmgt";
    const char *prefix = *unit ? strchr(prefixes, tolower(*unit)) : NULL;
    long double scale = 1;
    for (; prefix && prefix >= prefixes; prefix--) scale *= strpbrk(unit, "iI") ? 1024 : 1000;
    return scale;
}

uint64_t amount_read(const char *text, bool is_bytes, const char *origin) {
    size_t length = strspn(text, "0123456789.,_eE+");
    const char *number = text_format("%.*s", (int)length, text);
    const char *unit = text + length + strspn(text + length, " ");
    if (*unit == '%') fail("%s: a percentage needs --baseline and --tolerance", origin);
    if (!pattern_matches(&numbers, number) || !pattern_matches(&units, unit))
        fail("%s: '%s' is not an amount; write it like 1500, 1,500, 1.5e3 or %s", origin, text,
             is_bytes ? "1.5kB, 64M (64,000,000) or 64MiB" : "1.5k");
    if (!is_bytes && strpbrk(unit, "iIbB"))
        fail("%s: this counter is a count, and '%s' is a unit of bytes", origin, unit);
    long double scale = scale_of(unit), value = value_of(number) * scale;
    if (value >= 0x1p63) fail("%s: '%s' is too large", origin, text);
    if (scale == 1 && pattern_matches(&dotted_thousands, number))
        fail("%s: '%s' is ambiguous; write thousands with a comma or with nothing", origin, text);
    // 1.1e3 is whole, though not in binary.
    uint64_t whole = (uint64_t)(value + 1e-6L);
    if (scale == 1 && value - whole > 1e-6L) fail("%s: '%s' is not a whole number", origin, text);
    return whole;
}

double amount_read_percent(const char *text, const char *origin) {
    if (!pattern_matches(&percentages, text))
        fail("%s takes a percentage like 5, 5%% or 0.5%%, not '%s'", origin, text);
    return strtod(text, NULL);
}
