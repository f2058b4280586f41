"""An instructor's images and downloads, sent so that none can run script on this site."""

from pathlib import Path

from starlette.responses import FileResponse


def file_response(path: Path) -> FileResponse:
    headers = {"Cache-Control": "no-cache"}
    if path.suffix.lower() != ".pdf":  # browsers will not show a sandboxed PDF
        headers["Content-Security-Policy"] = (
            "sandbox; default-src 'none'; style-src 'unsafe-inline'"
        )
    return FileResponse(path, headers=headers)
