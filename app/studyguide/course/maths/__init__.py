"""TeX as authors write it, made into HTML and MathML."""
