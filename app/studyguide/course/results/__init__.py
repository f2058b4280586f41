"""Finds what Quarto, knitr or Jupytext stored for a lecture's chunks, outside its own file."""
