# From this folder: conda env create -f environment.yml && conda activate gdlab && gdlab lab
name: gdlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbval
  - numpy>=1.26
  - pytest
  - pip
  - pip:
      - -e .[test]
