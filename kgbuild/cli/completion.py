"""What the Tab key offers in bash, zsh and fish: names, relations, documents and questions.

Click's own scripts leave names with spaces unquoted and cut them at commas. These hand over the
line up to the cursor, and get a word a line. The one word `:file` or `:dir` asks for paths.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeAlias

import click
from click import shell_completion
from click.shell_completion import CompletionItem, ShellComplete, split_arg_string

import kgbuild
from kgbuild.cli.text import clean
from kgbuild.errors import KgbuildError
from kgbuild.types.graph import EntityType

Completer: TypeAlias = Callable[[click.Context, click.Parameter, str], list[str]]

_MOST = 200
_CURSOR = "\0"
# As far as the last quotation mark that is not closed, which is the one group.
_OPEN_QUOTE = re.compile(r"""(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|[^\\'"])*+(['"]?)""", re.DOTALL)


def entities(kind: EntityType | None = None) -> Completer:
    def names(store: kgbuild.Store, typed: str) -> list[str]:
        found = [node.name for node in store.search(typed, kind, _MOST)]
        return _beginning(found, typed) or found

    return _from_graph(names)


def questions(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
    from kgbuild.backends.library import CYPHER, SPARQL, library

    known = library(SPARQL if context.info_name == "sparql" else CYPHER)
    found = [CompletionItem(name, help=known[name].summary) for name in _beginning(known, typed)]
    return found or [CompletionItem(typed, type="file")]


def _beginning(choices: Iterable[str], typed: str) -> list[str]:
    """A shell puts in what all offers have in common, which must not be less than was typed."""
    from kgbuild.identity.spelling import folded

    start = folded(typed) if typed else ""
    found = [each for each in choices if folded(each).startswith(start)]
    return [each for each in found if each.startswith(typed)] or found


def _from_graph(offers: Callable[[kgbuild.Store, str], list[str]]) -> Completer:
    def complete(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
        graph = context.params.get("graph")
        path = graph.path.expanduser() if graph else "kgbuild.db"
        with suppress(KgbuildError), kgbuild.Store(path, warn=False) as store:
            return [*dict.fromkeys(offers(store, typed))]
        return []  # there is no place for a message

    return complete


relations = _from_graph(lambda store, typed: _beginning(store.relations_in_use(), typed))
documents = _from_graph(lambda store, typed: _beginning(store.document_names(), typed))


class _Shell(ShellComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        _, *words, typed = split_arg_string(os.environ["KGBUILD_LINE"] + _CURSOR)
        return words, typed.removesuffix(_CURSOR)

    def complete(self) -> str:
        words, typed = self.get_completion_args()
        items = self.get_completions(words, typed)
        if paths := [item.type for item in items if item.type in ("file", "dir")]:
            return f":{paths[0]}"
        # In --entity=Jo, click completes only what follows the sign.
        option = match[0] if (match := re.match(r"--[\w-]+=", typed)) else ""
        safe = (item for item in items if clean(item.value) == item.value)
        return "\n".join(self.offer(option + item.value, item, typed) for item in safe)

    def offer(self, word: str, item: CompletionItem[Any], typed: str) -> str:
        return word


@shell_completion.add_completion_class
class Bash(_Shell):
    name = "bash"
    source_template = """\
%(complete_func)s() {
    local offers
    offers=$(KGBUILD_LINE="${COMP_LINE:0:COMP_POINT}" KGBUILD_WORD="$2" \\
        %(complete_var)s=bash_complete %(prog_name)s 2>/dev/null)
    COMPREPLY=()
    case $offers in
        :file) compopt -o default 2>/dev/null ;;
        :dir) compopt -o dirnames 2>/dev/null ;;
        ?*) while IFS= read -r offers; do COMPREPLY+=("$offers"); done <<<"$offers" ;;
    esac
}
complete -F %(complete_func)s %(prog_name)s
"""

    def offer(self, word: str, item: CompletionItem[Any], typed: str) -> str:
        """Quote the word. Bash replaces only what follows an opening quote, "=" or ":"."""
        match = _OPEN_QUOTE.match(os.environ["KGBUILD_LINE"])
        quote = match[1] if match else ""
        replaced = "".join(split_arg_string(quote + os.getenv("KGBUILD_WORD", "") + _CURSOR))
        word = word[max(0, len(typed) + 1 - len(replaced)) :]
        if quote == "'":
            return word.replace("'", r"'\''")
        if quote:
            word = re.sub(r'["$`\\]', r"\\\g<0>", word).replace("!", r'"\!"')
            return word + '"' * word.endswith('"')  # which bash would take for the closing one
        return re.sub(r"[^\w@%+,./\x80-\U0010ffff-]", r"\\\g<0>", word).replace("\\=", "=")


@shell_completion.add_completion_class
class Zsh(_Shell):
    name = "zsh"
    source_template = """\
#compdef %(prog_name)s
%(complete_func)s() {
    local -a offers
    offers=(${(f)"$(KGBUILD_LINE="${words[1,CURRENT-1]} $QIPREFIX$PREFIX" \\
        %(complete_var)s=zsh_complete %(prog_name)s 2>/dev/null)"})
    case $offers in
        :file) compset -P '--*='; _files ;;
        :dir) compset -P '--*='; _files -/ ;;
        *) compadd -U -i "$IPREFIX" -a offers ;;
    esac
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    %(complete_func)s "$@"
else
    (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
    compdef %(complete_func)s %(prog_name)s
fi
"""


@shell_completion.add_completion_class
class Fish(_Shell):
    name = "fish"
    source_template = """\
function %(complete_func)s
    set -l offers (KGBUILD_LINE=(commandline -cp | string collect) \\
        %(complete_var)s=fish_complete %(prog_name)s 2>/dev/null)
    switch "$offers"
        case :file
            __fish_complete_path (commandline -ct)
        case :dir
            __fish_complete_directories (commandline -ct)
        case '*'
            string join \\n -- $offers
    end
end
complete --no-files --command %(prog_name)s --arguments "(%(complete_func)s)"
"""

    def offer(self, word: str, item: CompletionItem[Any], typed: str) -> str:
        return f"{word}\t{item.help}" if item.help else word


_SHELLS = {shell.name: shell for shell in (Bash, Zsh, Fish)}


@click.command()
@click.argument("shell", type=click.Choice([*_SHELLS]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands, options and names.

    \b
      bash  in ~/.bashrc:                  eval "$(kgbuild completion bash)"
      zsh   in ~/.zshrc:                   eval "$(kgbuild completion zsh)"
      fish  in ~/.config/fish/config.fish: kgbuild completion fish | source
    """
    script = _SHELLS[shell](context.find_root().command, {}, "kgbuild", "_KGBUILD_COMPLETE")
    click.echo(script.source(), nl=False)
