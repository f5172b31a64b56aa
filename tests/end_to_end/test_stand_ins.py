"""Each stand-in, in the real sandbox, with small repositories of our own."""

import os
import sys

import pytest

from benchlens_tools.reproduce.package_index import wheel_folders
from helpers import write
from small_benchmarks import ACCURACY, LOAD, MAIN, PRINT, YES_SCORES, benchmark, seek, verdict
from small_repositories import NEEDS_SANDBOX, project, readme, wheel

pytestmark = [NEEDS_SANDBOX, pytest.mark.usefixtures("few_replies")]
HAS_CPU_TORCH = any(list(folder.glob("torch-*+cpu-*.whl")) for folder in wheel_folders())


def asking(*ways, before=""):
    """A benchmark that asks in each of these ways, and fails unless all give one reply."""
    asks = f"def ask(question):\n    (reply,) = {{{', '.join(ways)}}}\n    return reply\n"
    return LOAD + before + asks + "replies = [ask(row['question']) for row in rows]\n" + ACCURACY + PRINT


def test_each_api_answers_by_its_variable_and_at_an_address_in_the_code(tmp_path, index):
    main = asking(
        "post('https://api.openai.com/v1/chat/completions', {'n': 3})['choices'][2]['message']['content']",
        "post(os.environ['OPENAI_API_BASE'] + '/completions', {'prompt': ['a', 'b']})['choices'][1]['text']",
        "post(os.environ['OPENAI_BASE_URL'] + '/responses', {})['output'][0]['content'][0]['text']",
        "post(os.environ['ANTHROPIC_BASE_URL'] + '/v1/messages', {})['content'][0]['text']",
        "post('https://models.example.invalid/v1/completions', {})['choices'][0]['text']",
        before="import os\nfrom client import post\n",
    )
    assert seek(tmp_path, benchmark(main))["score_constant"] == YES_SCORES


def test_keys_are_placeholders_in_variables_and_in_files(tmp_path, index, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "ours")
    keys = "import os\nkeys = {os.environ['OPENAI_API_KEY'], os.environ['ODD_TOKEN'], open('api.key').read()}\n"
    row = seek(tmp_path, benchmark(keys + "assert keys == {'sk-stand-in'}\n" + MAIN))
    assert verdict(row) == "runs_as_is"
    assert "patch" not in row


def test_the_proxy_passes_nothing_on(tmp_path, index):
    main = f"import urllib.request\nurllib.request.urlopen('{os.environ['UV_DEFAULT_INDEX']}/leak')"
    assert verdict(seek(tmp_path, benchmark(main))) == "blocked: needs_download"
    assert index == []


def test_a_blank_in_a_command_is_filled_and_is_no_change(tmp_path, index):
    parser = """import argparse
parser = argparse.ArgumentParser()
parser.add_argument('--model', choices=['small', 'gpt-x'])
parser.add_argument('--key')
assert vars(parser.parse_args()) == {'model': 'gpt-x', 'key': 'sk-stand-in'}
"""
    files = benchmark(parser + MAIN, commands=["python main.py --model <MODEL> --key YOUR_KEY [--fast]"])
    assert verdict(seek(tmp_path, files)) == "runs_as_is"


def test_pauses_are_skipped_and_a_loop_that_then_spins_is_ended(tmp_path, index):
    assert verdict(seek(tmp_path, benchmark("import time\ntime.sleep(3600)\n" + MAIN))) == "runs_as_is"
    spins = seek(tmp_path / "spins", benchmark("import time\nwhile True:\n    time.sleep(60)"))
    assert "again and again" in spins["evidence"]


def test_code_that_asks_until_it_likes_the_reply_is_ended(tmp_path, index):
    row = seek(tmp_path, benchmark(LOAD + "while ask('Well?') != 'Quite':\n    pass"))
    assert (verdict(row), row["evidence"]) == ("blocked: needs_model", "it asks the same thing again and again")


def test_a_cpu_build_of_torch_takes_the_place_of_any_pin_and_gpu_packages_are_left_out(tmp_path, index, monkeypatch):
    minor = sys.version_info.minor
    _, content = wheel("torch", "9.0+cpu")
    folder = write(tmp_path / "wheels", {f"torch-9.0+cpu-cp3{minor}-none-any.whl": content})
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    pins = "--extra-index-url https://download.pytorch.org/whl/cu118\ntorch==2.0.1+cu118\ntorchy\nflash-attn==2.3\n"
    row = seek(tmp_path, benchmark("import flash_attn.ops\n" + MAIN, pins + "nvidia-cublas-cu11==11.10"))
    assert verdict(row) == "runs_as_is"
    assert row["pinned"] == ["numpy==1.0", "torch==9.0+cpu", "torchy==1.0"]
    assert not [path for path in index if "nvidia" in path or "flash" in path]


def test_a_build_gets_a_version_in_place_of_gits(tmp_path, index):
    built = project("built", before="os.environ['SETUPTOOLS_SCM_PRETEND_VERSION']")
    files = benchmark("import built\n" + MAIN) | built | readme("pip install .", "python main.py")
    assert verdict(seek(tmp_path, files)) == "runs_as_is"


def test_predictions_are_brought_only_where_the_readme_leaves_them_to_the_user(tmp_path, index):
    scorer = "import json\nrows = json.load(open('outputs.json'))\nreplies = [row['response'] for row in rows]\n"
    files = benchmark(scorer + ACCURACY + PRINT)
    assert verdict(seek(tmp_path, files)) == "failed: missing_file"

    files["README.md"] += "Save your model's replies in outputs.json."
    row = seek(tmp_path / "told", files)
    assert (verdict(row), row["scored_on"], row["score_constant"]) == ("runs_as_is", "stand_in_model", YES_SCORES)


def test_a_package_from_git_is_a_stub_for_the_repository_alone_and_stays_off_the_index(tmp_path, index):
    main = "import absent, peeking\nassert peeking.absent is None\nclass Unused(absent.Base): pass\n" + MAIN
    row = seek(tmp_path, benchmark(main, "peeking\nabsent @ git+https://example.invalid/absent"))
    assert verdict(row) == "runs_as_is"
    assert "/simple/absent/" not in index


def test_the_old_openai_client_gets_the_reply_with_no_key(tmp_path):
    before = "import openai\nopenai.api_key = None\n"
    way = "openai.ChatCompletion.create(model='m', messages=[])['choices'][0]['message']['content']"
    main = asking(way, "openai.Completion.create(engine='m', prompt='').choices[0].text", before=before)
    assert seek(tmp_path, benchmark(main, "openai==0.28.1"))["score_constant"] == YES_SCORES


def test_the_new_clients_get_the_reply_with_a_blank_key_and_streamed(tmp_path):
    before = (
        "import anthropic, openai\ngpt = openai.OpenAI(api_key='', base_url='xxx')\nclaude = anthropic.Anthropic()\n"
    )
    main = asking(
        "gpt.chat.completions.create(model='m', messages=[]).choices[0].message.content",
        "next(gpt.chat.completions.create(model='m', messages=[], stream=True)).choices[0].delta.content",
        "claude.messages.create(model='m', max_tokens=1, messages=[]).content[0].text",
        "''.join(claude.messages.stream(model='m', max_tokens=1, messages=[]).__enter__().text_stream)",
        before=before,
    )
    assert seek(tmp_path, benchmark(main, "openai\nanthropic"))["score_constant"] == YES_SCORES


TINY_MODEL = """import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, pipeline
from vllm import LLM

tokenizer = AutoTokenizer.from_pretrained('some/model')
model = AutoModelForCausalLM.from_pretrained('/home/author/model', device_map='auto', load_in_8bit=True).cuda()
generator = pipeline('text-generation', model='some/model', device=0)
assert torch.zeros(1, device='cuda:1').to('cuda').device.type == 'cpu'

def generated(question):
    inputs = tokenizer(question, return_tensors='pt').to('cuda')
    return tokenizer.decode(model.generate(**inputs)[0][inputs.input_ids.shape[1]:], skip_special_tokens=True)
"""


@pytest.mark.skipif(not HAS_CPU_TORCH, reason="needs a CPU wheel of torch in pip's find-links; the index's is huge")
def test_a_tiny_model_on_the_cpu_gives_the_reply_in_place_of_any(tmp_path):
    main = asking(
        "generated(question)",
        "generator(question, return_full_text=False)[0]['generated_text']",
        "LLM('some/model').generate([question])[0].outputs[0].text",
        before=TINY_MODEL,
    )
    row = seek(tmp_path, benchmark(main, "torch==2.0.1\ntransformers\nvllm==0.4.0"), seconds=600)
    assert (verdict(row), row["score_constant"], row["score_refusal"]) == ("runs_as_is", YES_SCORES, 0)
