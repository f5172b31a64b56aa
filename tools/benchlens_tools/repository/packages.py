"""Whether a declared package provides an imported name.

The tables here hold excuses, not names to install. Never invert one to choose a package: `pytorch` excuses `import
torch` because conda calls it so, and `vllm` excuses `import openai` because it brings it along. On pip's index, such
a name may well be a stranger's package. The names to install are in `well_known`.
"""

import re
from functools import lru_cache

from benchlens_tools.repository.well_known import package_of
from benchlens_tools.support.names import top_level

# An imported name, and the declared packages that excuse it besides its well-known one.
_KNOWN_AS = {
    "cv2": "opencv", "yaml": "ruamel", "torch": "pytorch", "fitz": "pymupdf", "crypto": "pycryptodome",
    "mpl-toolkits": "matplotlib", "google": "protobuf", "serpapi": "google-search-results",
    "ipython": "jupyter jupyterlab notebook ipykernel", "clip": "openai-clip", "bson": "pymongo",
    "lightning": "pytorch-lightning", "lm-eval": "lm-evaluation-harness", "bio": "biopython",
    "art": "adversarial-robustness-toolbox", "pynvml": "nvidia-ml-py", "skopt": "scikit-optimize", "ot": "pot",
    "dns": "dnspython", "keras": "tensorflow", "mmdet": "mmdetection", "grpc": "grpcio",
}  # fmt: skip
# A package, and what is installed along with it.
_BRINGS = {
    "transformers": "numpy tqdm regex pyyaml huggingface-hub tokenizers safetensors packaging filelock requests",
    "huggingface-hub": "tqdm requests pyyaml filelock packaging typing-extensions fsspec",
    "sentence-transformers": "transformers torch scikit-learn scipy pillow",
    "datasets": "numpy pandas pyarrow tqdm requests huggingface-hub dill pyyaml multiprocess fsspec aiohttp xxhash",
    "accelerate": "torch numpy psutil pyyaml huggingface-hub safetensors",
    "peft": "transformers accelerate",
    "trl": "transformers accelerate datasets",
    "torchvision": "torch numpy pillow",
    "pytorch": "torch",  # conda's name for it
    "torch": "typing-extensions jinja2 networkx sympy filelock fsspec",
    "pandas": "numpy python-dateutil pytz",
    "python-dateutil": "six",
    "matplotlib": "numpy pillow python-dateutil packaging pyparsing",
    "seaborn": "matplotlib pandas",
    "scipy": "numpy",
    "scikit-learn": "scipy joblib",
    "nltk": "tqdm regex joblib click",
    "spacy": "numpy tqdm requests pydantic jinja2 packaging typer click",
    "openai": "tqdm httpx pydantic typing-extensions",
    "tiktoken": "regex requests",
    "requests": "urllib3 certifi",
    "httpx": "anyio certifi",
    "aiohttp": "attrs",
    "rich": "pygments",
    "flask": "jinja2 click werkzeug",
    "anthropic": "httpx pydantic typing-extensions",
    "fastapi": "pydantic starlette",
    "pydantic": "typing-extensions",
    "hydra-core": "omegaconf packaging",
    "omegaconf": "pyyaml",
    "opencv-python": "numpy",
}
# These bring much more, and which of it depends on their version.
_BRINGS_AMONG_OTHERS = {
    "vllm": "torch transformers openai pydantic fastapi uvicorn sentencepiece tiktoken ray psutil",
    "litellm": "openai tiktoken tokenizers aiohttp jinja2 python-dotenv",
    "fschat": "shortuuid tiktoken fastapi uvicorn rich",
    "gradio": "fastapi uvicorn pandas pillow pydub orjson aiofiles huggingface-hub",
    "evaluate": "datasets",
    "timm": "torchvision huggingface-hub",
    "open-clip-torch": "timm ftfy",
    "scikit-image": "scipy imageio networkx pillow",
    "pytorch-lightning": "torch torchmetrics",
    "sacrebleu": "colorama portalocker tabulate lxml",
    "rouge-score": "absl-py nltk",
    "bert-score": "torch transformers pandas matplotlib",
    "wandb": "gitpython protobuf psutil click",
    "langchain": "sqlalchemy",
    "langchain-openai": "langchain-core openai tiktoken",
    "langchain-community": "langchain-core dataclasses-json",
    "google-generativeai": "google-api-core google-auth protobuf",
    "google-api-python-client": "google-api-core google-auth protobuf",
}
# Imported names that get declared in their packages' place, and install no such module: conda's `yaml` is a C library
# and its `git` is the program. Not so `bs4`, `dotenv` or `zmq`, which bring the real package.
_ONLY_FOR_IMPORTING = {"absl", "cv2", "dateutil", "git", "googleapiclient", "pil", "skimage", "yaml"}
_ALL_BROUGHT = _BRINGS | _BRINGS_AMONG_OTHERS
# Known to bring none of the widely shared packages below, beyond what `_BRINGS` lists.
_SELF_CONTAINED = {
    *_BRINGS, "numpy", "tqdm", "pyyaml", "pillow", "regex", "click", "jsonlines", "fire", "pytest", "six", "einops",
    "sentencepiece", "protobuf", "tenacity", "backoff", "python-dotenv", "pip", "setuptools",
    "beautifulsoup4", "tabulate", "termcolor", "colorama", "psutil", "packaging", "torchaudio",
}  # fmt: skip
# Imported names that nearly any large package brings along, and those that many do.
_NEARLY_ALWAYS_SHARED = {
    "numpy", "torch", "transformers", "tqdm", "requests", "yaml", "PIL", "six", "regex", "click", "pydantic",
    "packaging", "huggingface_hub", "tokenizers", "safetensors", "typing_extensions", "jinja2", "httpx", "filelock",
}  # fmt: skip
_OFTEN_SHARED = {
    "pandas", "scipy", "sklearn", "torchvision", "datasets", "accelerate", "matplotlib", "nltk", "absl", "psutil",
    "aiohttp", "joblib", "rich", "tenacity", "termcolor", "tabulate", "dateutil", "attr", "loguru", "google", "fastapi",
    "uvicorn",
}  # fmt: skip
_ALWAYS_THERE = {"setuptools", "pkg-resources", "pip", "distutils"}
_LONGEST_NAME = 100
_DECORATION = re.compile(r"^(python-|py-?)|(-python|-?py3?|(?<!\d)\d+)$")


def provides(declared: set[str], imported: str) -> bool:
    """Whether installing the declared packages, given by their canonical names, makes that import work."""
    name = top_level(imported).lower().replace("_", "-")
    if name in _ALWAYS_THERE or imported.startswith("google.colab"):
        return True
    package = package_of(imported)
    if package and name == "google":  # many packages share that name, and none excuses another
        return package in _installed_with(frozenset(declared))
    excuses = [name, package or name, *_KNOWN_AS.get(name, "").split()]
    whole_names, parts = _spellings(frozenset(declared))
    return any(excuse.replace("-", "") in whole_names or excuse in parts for excuse in excuses)


def is_misdeclared(declared: set[str], imported: str) -> bool:
    """Whether the imported name itself is declared, although its package has another."""
    return top_level(imported).lower() in declared & _ONLY_FOR_IMPORTING


def may_come_along(declared: set[str], imported: str) -> bool:
    """Whether a declared package whose own dependencies we do not know might well install this one."""
    return top_level(imported) in _NEARLY_ALWAYS_SHARED | _OFTEN_SHARED and has_unknown_needs(declared)


def is_seldom_missing(imported: str) -> bool:
    """Whether nearly any large package brings this one."""
    return top_level(imported) in _NEARLY_ALWAYS_SHARED


def has_unknown_needs(declared: set[str]) -> bool:
    """Whether any of these packages brings others that the tables here do not list."""
    return bool(declared - _SELF_CONTAINED - _ONLY_FOR_IMPORTING)


@lru_cache(maxsize=4)
def _installed_with(declared: frozenset[str]) -> set[str]:
    """The declared packages, and all that they are known to bring."""
    installed: set[str] = set()
    new = set(declared) - _ONLY_FOR_IMPORTING
    while new:
        installed |= new
        new = {brought for package in new for brought in _ALL_BROUGHT.get(package, "").split()} - installed
    return installed


@lru_cache(maxsize=4)  # it is asked once for each import
def _spellings(declared: frozenset[str]) -> tuple[set[str], set[str]]:
    """The installed packages' names without hyphens or decoration, as in python-dotenv; and their beginnings and ends.

    The latter excuse an import of faiss by faiss-gpu, or of whisper by openai-whisper. And langchain brings its core.
    """
    whole_names: set[str] = set()
    parts: set[str] = set()
    for package in _installed_with(declared):
        whole_names |= {package.replace("-", ""), _DECORATION.sub("", package).replace("-", "")}
        hyphens = [hyphen.start() for hyphen in re.finditer("-", package[:_LONGEST_NAME])]
        parts |= {f"{package}-core", *(package[:at] for at in hyphens), *(package[at + 1 :] for at in hyphens)}
    return whole_names, parts
