"""Open information extraction benchmarks: their files, their metrics and their curves."""

# The gold file, and the folder of other systems' outputs.
BENCHMARKS = {
    "benchie-en-tune": ("benchie/en_dev.txt.gz", "benchie_en_dev"),
    "benchie-en-aside": ("benchie/en_dev.txt.gz", "benchie_en_dev"),
    "benchie-en": ("benchie/en_dev.txt.gz", "benchie_en_dev"),
    "benchie-de-tune": ("benchie/de_dev.txt.gz", "benchie_de_dev"),
    "benchie-de-aside": ("benchie/de_dev.txt.gz", "benchie_de_dev"),
    "benchie-de": ("benchie/de_dev.txt.gz", "benchie_de_dev"),
    "carb-tune": ("carb/dev.tsv.gz", "oie2016_carb_dev"),
    "carb-dev": ("carb/dev.tsv.gz", "oie2016_carb_dev"),
    "carb-test": ("carb/test.tsv.gz", "oie2016_carb_test"),
    "oie2016-tune": ("oie2016/dev.tsv.gz", "oie2016_carb_dev"),
    "oie2016-dev": ("oie2016/dev.tsv.gz", "oie2016_carb_dev"),
    "oie2016-test": ("oie2016/test.tsv.gz", "oie2016_carb_test"),
    "web": ("web_nyt/web.tsv.gz", "web"),
    "nyt": ("web_nyt/nyt.tsv.gz", "nyt"),
}
