"""Whether a paper's title and abstract put it outside a study's topics."""

import re
from collections.abc import Sequence

import pandas as pd

from benchlens.corpus.screening.keywords import has_keyword_stems, has_term
from benchlens.corpus.screening.kind_cues import is_full_abstract
from benchlens.corpus.screening.record_flow import source_names
from benchlens.study import Study

# A paper of the study's field is expected to use one of these, or one of the study's own `context`.
_USUAL_CONTEXT = (
    *("language model", "foundation model", "multimodal model", "generative model", "reasoning model"),
    *("LLM", "LM", "MLLM", "LMM", "VLM", "LVLM", "GPT", "ChatGPT", "chatbot", "AI", "artificial intelligence"),
    *("NLP", "natural language", "text generation", "machine translation", "abstractive summarization"),
    *("question answering", "dialogue system", "image captioning", "vision-language", "retrieval-augmented"),
)
# These serve too, unless the paper speaks of another field, which may only be using the method.
_COMPUTING = (
    *("machine learning", "deep learning", "reinforcement learning", "federated learning", "neural network"),
    *("algorithm", "classifier", "transformer", "software", "robot", "adversarial", "benchmark", "fine-tuning"),
)
# Medicine, chemistry and religion have their own hallucinations, agents, injections and faithfulness.
_OTHER_FIELD = re.compile(
    r"""\b(?: patients? | surg(?:ery|ical) | \w+operative | case[ ](?:report|series) | clinical[ ]trial | older[ ]adults
      | \w*psychiatr\w+ | \w*psycho(?:sis|tic)s? | schizo\w+ | parkinson\w* | dementia | delirium | epilep\w+ | syndrome
      | (?:auditory|verbal)[ ]hallucinations? | psychedelics? | drugs? | doses? | rats | mice | contrast[ ]agents?
      | god | theolog\w+ | bibl(?:e|ical) | church | gospel | marriage | marital )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FILE_NAME = re.compile(r"[^/]+\.\w+")  # any other source is a service, or an owner/repository


def seems_off_topic(papers: pd.DataFrame, study: Study) -> pd.Series:
    """Whether each paper is of another field, or has an abstract that names no topic of the study."""
    keywords = [word for name, topic in study.topics.items() for word in (name, *topic.keywords)]
    context = (*_USUAL_CONTEXT, *study.context)
    described = papers.reindex(columns=["title", "abstract", "source"]).astype("str").fillna("")
    verdicts = [
        _is_off_topic(title, abstract, _is_users_own(source), keywords, context)
        for title, abstract, source in described.itertuples(index=False)
    ]
    return pd.Series(verdicts, papers.index, bool)


def _is_off_topic(title: str, abstract: str, is_own: bool, keywords: Sequence[str], context: Sequence[str]) -> bool:
    text = f"{title} {abstract}"
    in_context = has_term(text, context)
    if not in_context and _OTHER_FIELD.search(text):
        return True
    if not abstract:  # many a title leaves both its topic and its field unsaid
        return False
    names_topic = has_keyword_stems(text, keywords)
    if is_own:  # the user chose it, so either sign will do
        return not (names_topic or in_context)
    may_be_in_field = in_context or has_term(text, _COMPUTING) or not is_full_abstract(abstract)
    return not (names_topic and may_be_in_field)


def _is_users_own(source: str) -> bool:
    return any(_FILE_NAME.fullmatch(name) for name in source_names(source))
