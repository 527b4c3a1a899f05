# shellcheck shell=sh
# blocks LANGUAGE FILE: the fenced code of a Markdown page.
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$2" | grep -v '^```' || true
}
