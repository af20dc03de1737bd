#include "preload/stack/rule.h"

#include "preload/stack/unwinder.h"
#include "preload/system/memory.h"

enum { FIRST_ORDER = 7 };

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

const struct rule *rule_learn(uintptr_t pc) {
    static struct rule learned;
    const struct module *module = module_at(pc);
    if (!module) return NULL;
    learned = (struct rule){.pc = pc, .module = module};
    unwinder_teach(&learned);
    if (!make_room()) return &learned;
    struct rule *entry = rule_entry(rule_table, pc);
    rule_table->count += !entry->pc;
    PUBLISH(entry->serial, 0);
    COMPILER_BARRIER();
    *entry = learned;
    PUBLISH(entry->serial, module->serial);
    return entry;
}
