"""Well-known third-party imports, and the package on pip's index that each belongs to.

A wrong name here would install a stranger's package. So a row needs evidence: the package's installed metadata, its
own source or documentation, or public repositories that import the one and declare the other.
"""

from packaging.utils import canonicalize_name

# Imported under the name of their package.
_SAME_NAME = {
    "accelerate", "addict", "aiofiles", "aiohttp", "albumentations", "alpaca_eval", "anthropic", "anyio", "arxiv", "av",
    "backoff", "bert_score", "bitsandbytes", "boto3", "botocore", "cachetools", "certifi", "chardet", "chromadb",
    "click", "cloudpickle", "cohere", "colorama", "coloredlogs", "cryptography", "dacite", "dashscope", "datasets",
    "datasketch", "decord", "deep_translator", "deepspeed", "detoxify", "diffusers", "dill", "diskcache", "dspy",
    "easydict", "easyjailbreak", "editdistance", "einops", "elasticsearch", "emoji", "evaluate", "fairscale", "faker",
    "fastapi", "filelock", "fire", "flair", "flask", "fsspec", "ftfy", "func_timeout", "fuzzywuzzy", "fvcore", "gdown",
    "gensim", "gradio", "gradio_client", "graphviz", "groq", "gymnasium", "h5py", "httpx", "huggingface_hub",
    "icecream", "imageio", "immutabledict", "inflect", "inspect_ai", "iopath", "ipdb", "IPython", "ipywidgets", "jax",
    "jaxtyping", "jieba", "jinja2", "joblib", "json5", "json_repair", "jsonlines", "jsonschema", "kornia", "langchain",
    "langchain_anthropic", "langchain_community", "langchain_core", "langchain_google_genai", "langchain_ollama",
    "langchain_openai", "langdetect", "langgraph", "langid", "Levenshtein", "librosa", "lightning", "litellm",
    "lm_eval", "lmdeploy", "loguru", "lxml", "markdown", "markdown2", "matplotlib", "mcp", "mistralai",
    "ml_collections", "mmengine", "modelscope", "more_itertools", "moviepy", "nest_asyncio", "networkx", "nltk",
    "numba", "numpy", "ollama", "omegaconf", "openai", "openpyxl", "optree", "optuna", "orjson", "packaging", "pandas",
    "peft", "platformdirs", "playwright", "plotly", "portalocker", "prettytable", "prompt_toolkit", "psutil", "pyarrow",
    "pycocoevalcap", "pycocotools", "pydantic", "pydantic_settings", "pygments", "pymongo", "pyparsing", "pypdf",
    "PyPDF2", "pytest", "pytorch_lightning", "pytz", "qwen_vl_utils", "rank_bm25", "rapidfuzz", "ratelimit", "ray",
    "regex", "replicate", "requests", "retry", "retrying", "rich", "rouge_score", "sacrebleu", "sacremoses",
    "safetensors", "scipy", "seaborn", "selenium", "selfcheckgpt", "sentence_transformers", "sentencepiece",
    "setproctitle", "sglang", "shortuuid", "simplejson", "six", "soundfile", "spacy", "sqlalchemy", "sqlitedict",
    "stanza", "starlette", "statsmodels", "streamlit", "structlog", "submitit", "supervision", "sympy", "tabulate",
    "tenacity", "tensorboard", "tensorboardX", "tensorflow", "tensorflow_hub", "termcolor", "textattack", "textblob",
    "tiktoken", "timm", "together", "tokenizers", "toml", "torch", "torchaudio", "torchmetrics", "torchrl",
    "torchvision", "tqdm", "transformer_lens", "transformers", "tree_sitter", "trl", "typeguard", "typer",
    "typing_extensions", "tyro", "ujson", "ultralytics", "unidecode", "unsloth", "urllib3", "uvicorn", "vllm", "wandb",
    "webdataset", "webdriver_manager", "websockets", "werkzeug", "wget", "wikipedia", "wordcloud", "xformers",
    "xgboost", "yfinance", "zhipuai", "zstandard",
}  # fmt: skip
_OTHER_NAME = {
    "absl": "absl-py", "attr": "attrs", "attrs": "attrs", "azure.core": "azure-core", "bs4": "beautifulsoup4",
    "dateutil": "python-dateutil", "docx": "python-docx", "dotenv": "python-dotenv", "fastchat": "fschat",
    "git": "gitpython", "github": "pygithub", "google.api_core": "google-api-core", "google.auth": "google-auth",
    "google.cloud.storage": "google-cloud-storage", "google.genai": "google-genai",
    "google.generativeai": "google-generativeai", "google.oauth2": "google-auth", "google.protobuf": "protobuf",
    "googleapiclient": "google-api-python-client", "hydra": "hydra-core", "lavis": "salesforce-lavis",
    "llama_cpp": "llama-cpp-python", "mpl_toolkits.axes_grid1": "matplotlib", "mpl_toolkits.mplot3d": "matplotlib",
    "open_clip": "open-clip-torch", "PIL": "pillow", "pylab": "matplotlib", "pymupdf": "pymupdf",
    "ruamel.yaml": "ruamel-yaml", "skimage": "scikit-image", "sklearn": "scikit-learn", "umap": "umap-learn",
    "vertexai": "google-cloud-aiplatform", "wikipediaapi": "wikipedia-api", "yaml": "pyyaml", "zmq": "pyzmq",
}  # fmt: skip
# Several packages provide these, or the one that is meant may not be on the index, or it must be built for the machine.
_AUTHOR_MUST_CHOOSE = {
    "apex", "art", "attrdict", "auto_gptq", "autogen", "awq", "azure", "beir", "bleurt", "bson", "clip", "cog",
    "Crypto", "cv2", "detectron2", "faiss", "fitz", "flash_attn", "google", "groundingdino", "jailbreakbench", "jwt",
    "keras", "llama_recipes", "llava", "llm_attacks", "magic", "minigpt4", "mmcv", "mmpretrain", "mpi4py",
    "mpl_toolkits", "mplug_owl", "mplug_owl2", "onnxruntime", "paddle", "pattern", "pynvml", "pytorchvideo", "rouge",
    "ruamel", "segment_anything", "serpapi", "triton", "triton_pre_mlir", "whisper", "xtuner",
}  # fmt: skip
# Third parties, for whose packages we have no such evidence.
_UNCONFIRMED = {
    "aiolimiter", "altair", "apscheduler", "astor", "Bio", "blobfile", "bokeh", "cairosvg", "chz", "colorlog", "cvxpy",
    "dataclasses_json", "docstring_parser", "easyocr", "flask_cors", "googletrans", "grpc", "humanize", "ijson",
    "jiwer", "keybert", "langchain_huggingface", "langchain_text_splitters", "lightgbm", "lmdb", "lpips",
    "multiprocess", "natsort", "nlpaug", "nnsight", "pdfplumber", "polars", "pydub", "pyserini", "pytesseract", "redis",
    "reportlab", "shap", "textstat", "tomli", "xmltodict", "xxhash", "yacs",
}  # fmt: skip
PIP_NAMES = {"pytorch": "torch", "matplotlib-base": "matplotlib"}  # of what conda calls otherwise

_BY_MODULE = {module: canonicalize_name(module) for module in _SAME_NAME} | _OTHER_NAME
_MOST_PARTS = max(module.count(".") for module in _BY_MODULE) + 1
PACKAGES = frozenset(_BY_MODULE.values())


def package_of(module: str) -> str | None:
    """The canonical name of the package that a dotted import belongs to; None unless that is beyond doubt."""
    parts = module.split(".")
    beginnings = (".".join(parts[:length]) for length in range(_MOST_PARTS, 0, -1))
    return next((_BY_MODULE[beginning] for beginning in beginnings if beginning in _BY_MODULE), None)


def is_well_known(module: str) -> bool:
    """Whether a dotted import is of a well-known third party, even one whose package cannot be told."""
    top_level = module.partition(".")[0]
    return package_of(module) is not None or top_level in _AUTHOR_MUST_CHOOSE or top_level in _UNCONFIRMED
