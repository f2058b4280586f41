"""British and American spellings, which search and the glossary's filter must both take."""

WORDS = """
normaliser/normalizer organisation/organization analyse/analyze analysing/analyzing colour/color
neighbourhood/neighborhood behavioural/behavioral centre/center centred/centered metres/meters
centring/centering fibre/fiber modelling/modeling labelled/labeled fulfil/fulfill wilful/willful
enrolment/enrollment defence/defense licence/license practise/practice analogue/analog
catalogued/cataloged paediatric/pediatric foetus/fetus manoeuvre/maneuver programme/program
judgement/judgment ageing/aging focussed/focused learnt/learned sceptic/skeptic grey/gray
heteroscedastic/heteroskedastic artefact/artifact mould/mold sulphur/sulfur aluminium/aluminum
"""
PAIRS = [tuple(pair.split("/")) for pair in WORDS.split()]
