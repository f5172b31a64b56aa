"""What a user who follows the README would install, and then run."""

import posixpath
import re
from dataclasses import dataclass, field

from benchlens.repos.attempts.stop import Stop
from benchlens.repos.checks.headings import INSTALL_COMMAND
from benchlens.repos.commands import Command, split_commands
from benchlens.repos.dependencies import Declaration, from_commands, read_declaration
from benchlens.repos.subject import Subject

# A conda name can be a stranger's package on the index, so only these are carried over.
_FROM_CONDA = {"pytorch": "torch", "matplotlib-base": "matplotlib"} | {
    name: name
    for name in re.split(
        r"\s+",
        """numpy scipy pandas matplotlib seaborn scikit-learn scikit-image pillow tqdm requests pyyaml nltk spacy
        torchvision torchaudio transformers datasets accelerate tokenizers sentencepiece openai networkx sympy jinja2
        pyarrow protobuf regex click psutil pydantic h5py joblib filelock typing-extensions packaging""",
    )
}
_PREPARES = re.compile(r"download|setup|install|prepar|preprocess", re.IGNORECASE)
PLACEHOLDER = re.compile(r"[<{\[$]|path.?to|your|xxx|\.\.\.|^[A-Z]+(_[A-Z]+)+$", re.IGNORECASE)


@dataclass
class Plan:
    """Requirements by package name; a later install line replaces an earlier one, as it does under pip."""

    requirements: dict[str, list[str]] = field(default_factory=dict)
    projects: list[str] = field(default_factory=list)  # folders of the repository that are installed
    python: str = ""
    left_to_conda: set[str] = field(default_factory=set)
    steps: int = 0

    def add(self, subject: Subject, declaration: Declaration, seen: tuple[str, ...] = ()) -> None:
        if declaration.faults:
            line, fault = declaration.faults[0]
            raise Stop("bad_declaration", f"{declaration.path}:{line}: {fault}")
        if declaration.other_index or any(d.url and not d.optional for d in declaration.dependencies):
            raise Stop("other_source", f"{declaration.path} installs from a URL or another index")
        for line, path in declaration.includes:
            if path not in seen:
                self.add(subject, _declaration(subject, path, f"{declaration.path}:{line}", True), (*seen, path))
        wanted: dict[str, list[str]] = {}
        for dependency in (d for d in declaration.dependencies if not d.optional):
            if not dependency.conda:
                wanted.setdefault(dependency.name, []).append(dependency.text)
            elif name := _FROM_CONDA.get(dependency.name):
                version = re.search(r"[=<>~!].*", dependency.text)
                wanted[name] = [name + (version[0] if version else "")]
            else:
                self.left_to_conda.add(dependency.name)
        # A bare name leaves an installed version alone.
        self.requirements |= {n: t for n, t in wanted.items() if n not in self.requirements or re.search("[=<>]", t[0])}
        for folder in declaration.folders:
            if folder in subject.others:
                raise Stop("no_copy", f"{folder} is a submodule or a link, and is not in this copy")
            if not _is_project(subject, folder):
                raise Stop("missing_file", f"{declaration.path} installs {folder}, which is no Python project")
            self.projects.append(folder)
        self.python = self.python or declaration.python
        self.steps += bool(wanted)


def _is_project(subject: Subject, folder: str) -> bool:
    setup, pyproject = (posixpath.normpath(f"{folder}/{name}") for name in ("setup.py", "pyproject.toml"))
    configured = subject.exists(pyproject) and re.search(
        r"^\[(project|tool\.poetry|build-system)\]", subject.text(pyproject), re.M
    )
    return setup in subject.files or bool(configured)


def locate(subject: Subject, command: Command, name: str) -> str | None:
    """The path that a command means: after its `cd`s, less the clone's own folder, else the nearest that fits."""
    folder = command.folder
    starts = [folder, folder.partition("/")[2], posixpath.dirname(command.path), ""]
    paths = [posixpath.normpath(posixpath.join(start, name)) for start in starts]
    fitting = sorted((p for p in subject.own if p.endswith(f"/{posixpath.normpath(name)}")), key=len)
    return next((path for path in paths + fitting if path in subject.paths), None)


def _declaration(subject: Subject, path: str | None, named_at: str, is_requirements: bool) -> Declaration:
    if path is None or path not in subject.files:
        raise Stop("missing_file", f"{named_at} names a dependency file that is not there")
    return read_declaration(path, subject.text(path), is_requirements) or Declaration(path, "conda")


def _readme_commands(subject: Subject) -> list[Command]:
    """Those of the main README; failing that, of the documents that it links."""
    main = [command for command in subject.commands if command.path in subject.readmes[:1]]
    installs = any(INSTALL_COMMAND.match(" ".join(command.words)) for command in main)
    return main if installs else subject.commands


def plan_environment(subject: Subject) -> Plan:
    plan, files = Plan(), 0
    own_name = re.search(r"""\bname\s*=\s*["']?([\w.-]+)""", "".join(map(subject.text, ("pyproject.toml", "setup.py"))))
    for command in _readme_commands(subject):
        where, line = f"{command.path}:{command.line}", " ".join(command.words)
        if command.elsewhere and INSTALL_COMMAND.match(line):
            raise Stop("other_source", f"{where} installs another repository")
        if re.match(r"(poetry|pdm) install|uv sync|python\S* setup\.py (install|develop)", line):
            plan.projects.append(locate(subject, command, ".") or ".")
        if not (command.pip_arguments or command.conda_arguments):
            continue
        options = ("-r", "--requirement") if command.pip_arguments else ("-f", "--file")
        for name in command.option_values(*options):
            plan.add(subject, _declaration(subject, locate(subject, command, name), where, bool(command.pip_arguments)))
            files += 1
        named = from_commands(command.path, [command])
        named.folders = [locate(subject, command, folder) or folder for folder in named.folders]
        plan.add(subject, named)
    if own_name and plan.requirements.pop(re.sub(r"[-_.]+", "-", own_name[1].lower()), None):
        plan.projects.append(".")  # try this commit, not the release on the index
    if not files and not plan.projects:
        _add_unmentioned_files(plan, subject)
    plan.projects = [folder for folder in dict.fromkeys(plan.projects) if _is_project(subject, folder)]
    stated = re.search(
        r"python[\s`*]*(?:version)?[\s:`*]*(>=|≥|==?)?\s*(3\.\d+)(?:\.\d+)?(\+| or )?", subject.documentation, re.I
    )
    if not plan.python and stated:
        plan.python = f">={stated[2]}" if stated[3] or stated[1] in (">=", "≥") else f"=={stated[2]}.*"
    if not plan.python and (pinned := re.match(r"\d\.\d+", subject.text(".python-version"))):
        plan.python = f"=={pinned[0]}.*"
    plan.python = plan.python or next((file.python for file in subject.dependency_files if file.python), "")
    if not (plan.requirements or plan.projects or plan.left_to_conda or files) and subject.third_party_imports:
        if any(INSTALL_COMMAND.match(" ".join(c.words)) and not c.conda_arguments for c in subject.commands):
            raise Stop("other_source", "it is installed by a script, an image or another package manager")
        if re.search(r"\b(install|environments?\b|requirements\b|dependenc)", subject.documentation, re.IGNORECASE):
            raise Stop("prose_only", "the README speaks of an environment, but gives no command or file for it")
        first = subject.third_party_imports[0]
        raise Stop("no_environment", f"{first.path} imports {first.name}, and nothing is declared")
    return plan


def _add_unmentioned_files(plan: Plan, subject: Subject) -> None:
    """The topmost dependency file above the example, as a user would pick it. The README's pins have the last word."""
    entry = find_entry(subject)
    files = [f for f in subject.dependency_files if f.dependencies or f.faults or f.includes]
    script = entry.script if entry and entry.script else ""
    above = [f for f in files if script.startswith(re.sub(r"(^|/)(requirements/)?[^/]*$", r"\1", f.path))]
    above.sort(key=lambda f: (f.path.count("/"), f.kind != "requirements", f.kind != "project", len(f.path)))
    named = {name: texts for name, texts in plan.requirements.items() if re.search("[=<>]", texts[0])}
    if above and above[0].kind == "project":
        plan.projects.append(posixpath.dirname(above[0].path) or ".")
    elif above:
        plan.add(subject, above[0])
        plan.requirements |= named
    elif _is_project(subject, "."):
        plan.projects.append(".")
    elif files and not plan.requirements:
        raise Stop("prose_only", "its dependency files lie in other folders, and the README names none of them")


@dataclass(frozen=True)
class Entry:
    """The README's first example. `script` is the Python file behind it, where there is one."""

    words: tuple[str, ...]
    folder: str = ""
    script: str | None = None
    missing: str = ""
    python_path: str = ""

    @property
    def asks_for_help(self) -> bool:
        return bool({"-h", "--help", "--version"} & set(self.words))


def find_entry(subject: Subject) -> Entry | None:
    """Commands before code, the main README first, and a real example before `--help` or a download."""
    programs = {name for file in subject.dependency_files for name in file.scripts}
    commands = [c for c in subject.commands if not c.elsewhere and not INSTALL_COMMAND.match(" ".join(c.words))]
    entries = list(filter(None, (_entry(subject, command, programs) for command in commands)))
    for section in subject.sections:
        for block in section.code:
            if block.language in ("python", "py") and re.search(r"^(import|from) ", block.text, re.MULTILINE):
                entries.append(Entry(("python", "-c", block.text)))
    return min(entries, key=lambda e: (e.asks_for_help, bool(_PREPARES.search(e.script or ""))), default=None)


def _entry(subject: Subject, command: Command, programs: set[str]) -> Entry | None:
    words = tuple(re.sub(r"^(\S*/)?python[\d.]*$", "python", w) for w in command.words[:1]) + command.words[1:]
    words = next((words[:i] for i, word in enumerate(words) if re.fullmatch(r"\d?>.*|&>?", word)), words)
    if command.module and not command.script:
        paths = [command.module.replace(".", "/") + ending for ending in (".py", "/__main__.py")]
        script = next((f for f in subject.own for path in paths if f == path or f.endswith(f"/{path}")), None)
        base = re.sub(f"({'|'.join(map(re.escape, paths))})$", "", script or "")  # as PYTHONPATH=src would give
        return Entry(words, "", script, python_path=base) if script else None
    if not command.script:
        return Entry(words) if command.words[0] in programs else None
    if PLACEHOLDER.search(command.script):
        return None
    if not (path := locate(subject, command, command.script)):
        return Entry(words, missing=f"{command.path}:{command.line} runs {command.script}, which is not there")
    folder = path.removesuffix(posixpath.normpath(command.script)).rstrip("/") if ".." not in command.script else ""
    if path.endswith(".py"):
        return Entry(("python", *words) if words[0] == command.script else words, folder, path)
    inner = (Command(path, 1, w, folder=folder) for _, w in split_commands(subject.text(path)))
    script = next(
        filter(None, (locate(subject, c, c.script) for c in inner if c.script and c.script.endswith(".py"))), None
    )
    return Entry(("bash", "-e", *words[words.index(command.script) :]), folder, script)
