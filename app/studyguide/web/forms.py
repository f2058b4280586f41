"""Reads a posted form whose fields depend on the problems that it shows."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request


async def _fields(request: Request) -> dict[str, str]:
    form = await request.form(max_files=0, max_fields=10_000)
    return {name: str(value) for name, value in form.items()}


AnswerFormDep = Annotated[Mapping[str, str], Depends(_fields)]
