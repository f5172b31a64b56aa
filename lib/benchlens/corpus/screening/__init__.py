"""Which candidate papers enter a study, and why the others do not."""

from benchlens.corpus.screening.abstracts import as_their_abstracts_say, with_abstract_labels
from benchlens.corpus.screening.coder_agreement import agreement, side_by_side
from benchlens.corpus.screening.coder_labels import current_labels, deciding_labels, disagreements, not_outranked
from benchlens.corpus.screening.decisions import first_public_day, in_window, screen
from benchlens.corpus.screening.exclusions import EXCLUSIONS, KINDS, Exclusion
from benchlens.corpus.screening.keywords import has_keyword
from benchlens.corpus.screening.paper_topics import by_topic, main_topics, on_topic
from benchlens.corpus.screening.record_flow import flow, source_names
from benchlens.corpus.screening.suggestions import benchmark_evidence, suggest

__all__ = [
    "EXCLUSIONS",
    "KINDS",
    "Exclusion",
    "agreement",
    "as_their_abstracts_say",
    "benchmark_evidence",
    "by_topic",
    "current_labels",
    "deciding_labels",
    "disagreements",
    "first_public_day",
    "flow",
    "has_keyword",
    "in_window",
    "main_topics",
    "not_outranked",
    "on_topic",
    "screen",
    "side_by_side",
    "source_names",
    "suggest",
    "with_abstract_labels",
]
