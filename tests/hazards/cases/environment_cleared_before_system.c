// Careful programs clear their environment before they run a command, which then goes unrecorded.
#include "../../program.h"

int main(void) {
    churn(10);
    clearenv();
    return system("echo hello");
}
