#!/bin/sh
# Prints the C file that defines `page_files` from the files given.
set -eu

# Either would change where the browser thinks that the enclosing element ends.
if grep -inE '</(script|style)|<!--' "$@" | grep -v '\.html:' >&2; then
    echo "embed.sh: these lines cannot stand inside a page" >&2
    exit 1
fi

echo '#include "report/page/files.h"'
echo 'const struct page_file page_files[] = {'
for file in "$@"; do
    echo "{\"${file##*/}\", \"\""
    od -An -v -tx1 "$file" | sed 's/ /\\x/g; s/.*/"&"/'
    echo '},'
done
echo '{0}};'
