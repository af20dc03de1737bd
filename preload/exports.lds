/* Visibility decides what is exported. This hides only what the linker defines itself. */
{
    local: __bss_start; _edata; _end;
};
