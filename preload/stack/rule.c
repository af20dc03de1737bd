#include "preload/stack/rule.h"

#include "preload/stack/loader.h"
#include "preload/stack/unwinder.h"
#include "preload/system/lock.h"
#include "preload/system/memory.h"

enum { FIRST_ORDER = 7 };

// The sources of code, in the order in which they are asked.
static const struct provider {
    struct module *(*module_at)(uintptr_t address); // NULL if the code is not this provider's
    void (*teach)(struct rule *rule);               // fills in all but `pc` and `module`
} providers[] = {
    {loader_module_at, unwinder_teach},
};

struct rule_table *rule_table;

static struct rule_table *new_table(unsigned order) {
    struct rule_table *table =
        memory_allocate_resident(sizeof *table + (sizeof(struct rule) << order));
    if (!table) return NULL;
    table->shift = 64 - order;
    table->mask = ((size_t)1 << order) - 1;
    return table;
}

bool rule_start(void) { return (rule_table = new_table(FIRST_ORDER)) != NULL; }

static bool make_room(void) {
    if (rule_table->count < rule_table->mask / 2) return true;
    struct rule_table *larger = new_table(64 - rule_table->shift + 1);
    if (!larger) return false;
    for (size_t i = 0; i <= rule_table->mask; i++) {
        const struct rule *rule = &rule_table->rules[i];
        if (!rule->serial || rule->serial != rule->module->serial) continue;
        *rule_entry(larger, rule->pc) = *rule;
        larger->count++;
    }
    PUBLISH(rule_table, larger);
    return true;
}

static bool ask_providers(struct rule *rule) {
    for (size_t i = 0; i < LENGTH(providers); i++) {
        if (!(rule->module = providers[i].module_at(rule->pc))) continue;
        providers[i].teach(rule);
        return true;
    }
    return false;
}

const struct rule *rule_learn(uintptr_t pc) {
    static struct rule learned;
    INVARIANT(lock_is_in_call());
    learned = (struct rule){.pc = pc};
    if (!ask_providers(&learned)) return NULL;
    if (!make_room()) return &learned;
    struct rule *entry = rule_entry(rule_table, pc);
    rule_table->count += !entry->pc;
    PUBLISH(entry->serial, 0);
    COMPILER_BARRIER();
    *entry = learned;
    PUBLISH(entry->serial, learned.module->serial);
    return entry;
}
