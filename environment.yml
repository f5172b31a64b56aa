name: benchlens
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - git>=2.30,<3
  - pip
  - docutils>=0.21
  - ipykernel>=6.29
  - jinja2>=3.1
  - jupyterlab>=4.2
  - markdown-it-py>=3
  - matplotlib-base>=3.10,<4
  - nbconvert-core>=7.16,<8
  - nbformat>=5.10
  - numpy>=2
  - openpyxl>=3.1
  - packaging>=24
  - pandas>=3
  - pandera>=0.31
  - papermill>=2.7
  - pingouin>=0.7
  - platformdirs>=4
  - psutil>=6
  - pybtex>=0.25
  - pygithub>=2.9
  - python-dateutil>=2.9
  - pyyaml>=6
  - radon=6.0.1
  - requests>=2.32
  - scipy>=1.15
  - seaborn>=0.13.2
  - statsmodels>=0.14.5
  - tenacity>=9
  - typer>=0.16
  - uv>=0.9
  - pip:
      # Brings semanticscholar, and the exact pylint, astroid and isort that pyproject.toml pins.
      - -e .
