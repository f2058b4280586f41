import json

from studyguide.explorers.catalogue import BUILT_IN


def ask(name, **given):
    """An explorer's reply as a client reads it, with its table."""
    explorer = BUILT_IN[name]
    parameters = explorer.form.read({key: str(value) for key, value in given.items()})
    return json.loads(explorer.reply(parameters, with_table=True))


def facts(reply):
    return {fact["label"]: fact["value"] for fact in reply["view"]["facts"]}


def traces(reply, panel=0):
    return reply["view"]["frames"][panel]["traces"]
