"""Real Stanza models, made by Stanza's own trainers, that know three French sentences by heart."""

import json

from tests import french

_SMALL = "--hidden_dim 32 --num_layers 1 --dropout 0 --word_dropout 0 --no_pretrain --no_char"
_SYNTAX = "--word_emb_dim 16 --word_cutoff 0 --deep_biaff_hidden_dim 16 --augment_nopunct 0"
STEPS = ("tokenize", "pos", "lemma", "depparse", "ner")


def train(folder, data):
    from stanza.models import lemmatizer, ner_tagger, parser, tagger, tokenizer

    trees, text, labels, names = (data / n for n in ("t.conllu", "t.txt", "t.labels", "t.json"))
    trees.write_text(french.conllu() * 2, encoding="utf-8")
    text.write_text("\n\n".join([french.TEXT] * 4), encoding="utf-8")
    ends = "".join(map(_label, french.TEXT, french.TEXT[1:] + " "))
    labels.write_text("\n\n".join([ends] * 4))
    tagged = [[{"text": row[0], "ner": row[-1]} for row in rows] for rows in french.rows()]
    names.write_text(json.dumps(tagged))
    (data / "mwt.json").write_text("[]")

    def run(module, step, options, **paths):
        given = [part for key, path in paths.items() for part in (f"--{key}", str(path))]
        saved = ["--save_dir", str(folder / "fr" / step), "--save_name", "tiny.pt"]
        module.main([*options.split(), *given, *saved, "--shorthand", "fr_tiny", "--cpu"])

    run(
        tokenizer,
        "tokenize",
        "--lang fr --steps 60 --eval_steps 60 --lr0 0.02 --hidden_dim 16 --batch_size 4 --dropout 0"
        " --unit_dropout 0 --feat_unit_dropout 0 --tok_noise 0",
        txt_file=text,
        label_file=labels,
        dev_txt_file=text,
        dev_label_file=labels,
        mwt_json_file=data / "mwt.json",
        conll_file=data / "out.conllu",
    )
    files = {"train_file": trees, "eval_file": trees, "output_file": data / "out.conllu"}
    short = "--max_steps 100 --eval_interval 100 --lr 0.02 --optim adam --no_second_optim --lang fr"
    run(tagger, "pos", f"{_SMALL} {_SYNTAX} {short} --composite_deep_biaff_hidden_dim 16", **files)
    run(lemmatizer, "lemma", "--dict_only", **files)
    run(parser, "depparse", f"{_SMALL} {_SYNTAX} {short} --no_checkpoint", **files)
    vectors = data / "vectors.pt"
    _word_vectors(vectors)
    run(
        ner_tagger,
        "ner",
        "--hidden_dim 16 --word_emb_dim 16 --no_char --dropout 0 --word_dropout 0 --optim adam"
        " --lr 0.05 --max_steps 60 --eval_interval 60",
        train_file=names,
        eval_file=names,
        wordvec_pretrain_file=vectors,
    )
    (folder / "fr/pretrain").mkdir()
    vectors.rename(folder / "fr/pretrain/tiny.pt")
    _write_index(folder)


def _label(character, following):
    """Stanza's: 1 ends a word, and 2 a sentence."""
    return "2" if character == "." else "1" if character != " " and following in " ." else "0"


def _word_vectors(path):
    import torch
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab

    vocabulary = PretrainedWordVocab(sorted(set(french.TEXT.lower().replace(".", " .").split())))
    Pretrain(vocab=vocabulary, emb=torch.randn(len(vocabulary), 16)).save(str(path))


def _write_index(folder):
    from stanza.resources.common import get_md5

    entry = {
        step: {"tiny": {"md5": get_md5(folder / "fr" / step / "tiny.pt")}}
        for step in (*STEPS, "pretrain")
    }
    entry["ner"]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "tiny"}]
    entry |= {"lang_name": "French", "packages": {"default": dict.fromkeys(STEPS, "tiny")}}
    (folder / "resources.json").write_text(json.dumps({"fr": entry}))
