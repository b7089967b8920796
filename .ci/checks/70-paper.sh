#!/usr/bin/env bash
# The exported LaTeX compiles, whatever the labels, and CITATION.cff is valid and up to date.
# shellcheck source=../common.sh
source "$(dirname "$0")/../common.sh"

kpsewhich booktabs.sty > /dev/null 2>&1 || apt_install texlive-latex-base texlive-latex-recommended
kpsewhich luaotfload.sty > /dev/null 2>&1 || apt_install texlive-luatex lmodern fonts-lmodern
command -v pdftotext > /dev/null || apt_install poppler-utils
pip_install cffconvert
cargo build --locked --quiet
export PATH="$TARGET/debug:$PATH"

cffconvert --validate
grep -qx "version: $(fogbench --version | cut -d ' ' -f 2)" CITATION.cff

cd "$SCRATCH"
cat > awkward.toml << 'TOML'
rounds = 20
anchor = '[first]'
game = [{ name = '50% & $_#', spec = 'torpedo' }, 'lap:size=4x4']
bot = [
    { label = '[first]', spec = 'random' },
    { label = 'Łukasz Erdős', spec = 'random:blunder=0.4' },
    { label = '*\undefined{^~} \end{tabular} ^^M', spec = 'random:blunder=0.1' },
    { label = '(a--b) <c|d> "e" !`', spec = 'random:blunder=0.2' },
    { label = 'Torpedó łąka ħ α Я 中 🚢', spec = 'random:blunder=0.3' },
]
TOML
fogbench tourney --config awkward.toml --quiet --out awkward > /dev/null
fogbench tourney --game torpedo --bot "parity:blunder=$(seq -s '|' 0 0.02 0.6)" --rounds 20 \
    --quiet --out crowded > /dev/null

# The whole document, and each table in a document of an author's own.
for run in awkward crowded; do
    fogbench report "$run" --export "$run/paper"
    cd "$run/paper"
    {
        printf '%s\n' '\documentclass{article}\usepackage[T1]{fontenc}\usepackage{booktabs}'
        printf '%s\n' '\begin{document}'
        printf '\\input{%s}\\par\n' ./*-*.tex
        printf '%s\n' '\end{document}'
    } > own.tex
    for document in tables.tex own.tex; do
        pdflatex -interaction=nonstopmode -halt-on-error "$document" > said 2>&1 || { cat said; exit 1; }
    done
    cd "$SCRATCH"
done

cd awkward/paper
lualatex -interaction=nonstopmode -halt-on-error tables.tex > said 2>&1 || { cat said; exit 1; }
pdftotext tables.pdf - | grep -F 'Łukasz Erdős'
