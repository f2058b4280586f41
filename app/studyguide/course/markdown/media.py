"""Video and audio files of the course, and frames from other sites."""

import posixpath
import re
from collections.abc import Mapping
from html import escape
from urllib.parse import unquote

from studyguide.course import references
from studyguide.course.markdown.page import Page
from studyguide.course.vocabulary import MEDIA

_WEB = re.compile(r"(?:https?:)?//([\w.-]+(?::\d+)?)([/?#]\S*|)", re.IGNORECASE)
_YOUTUBE = re.compile(
    r"(?:https?:)?//(?:youtu\.be/|(?:www\.|m\.)?youtube(?:-nocookie)?\.com/(?:embed/|watch\?v=))"
    r"([\w-]{6,20})(?:[?&](\S*))?"
)
_VIMEO = re.compile(r"(?:https?:)?//(?:www\.)?vimeo\.com/(\d+)")
_YOUTUBE_HOSTS = ("www.youtube-nocookie.com", "www.youtube.com")


def element_for(name: str) -> str | None:
    return MEDIA.get(posixpath.splitext(name)[1].lower())


def is_hosted_video(address: str) -> bool:
    return bool(_YOUTUBE.fullmatch(address) or _VIMEO.fullmatch(address))


def player(page: Page, file: str, title: str, options: Mapping[str, str], line: int) -> str:
    """Nothing plays until the student asks. `file` is its path in the course."""
    element, url = element_for(file), escape(references.to_file(file))
    poster, track = (_file(page, options.get(key), line) for key in ("poster", "data-track"))
    attributes = f' src="{url}" controls preload="metadata"' + " loop" * ("loop" in options)
    attributes += f' aria-label="{escape(title)}"' * bool(title)
    if element == "video":
        attributes += " playsinline" + f' poster="{poster}"' * bool(poster)
    captions = f'<track kind="captions" src="{track}" default>' * bool(track)
    return page.stash.keep(f'<{element} class="player"{attributes}>{captions}</{element}>')


def frame(
    page: Page, address: str, title: str, options: Mapping[str, str], line: int
) -> str | None:
    """A link that our script turns into the frame when it is pressed. None for a local address."""
    if not (found := _WEB.fullmatch(_embeddable(address, page.scope.embed_hosts))):
        return None
    host = found[1].lower()
    if host not in page.scope.embed_hosts:
        message = f"To show frames from “{host}”, add it to embed_hosts in course.toml."
        page.report.warn(line, f"This frame shows as a link. {message}")
        return page.stash.keep(f'<a href="{escape(address)}">{escape(title or address)}</a>')
    is_video = is_hosted_video(address) or host == "player.vimeo.com"
    height = re.fullmatch(r"(\d{3,4})(?:px)?", options.get("height", ""))
    size = f' style="height:{height[1]}px"' if height and not is_video else ""
    name = escape(title or ("Video" if is_video else "Embedded page"))
    return page.stash.keep(
        f'<span class="remote-frame"{size}><a href="{escape(address)}" '
        f'data-frame="https://{escape(host + found[2])}"><strong>{name}</strong> '
        f"<small>Load from {escape(host)}</small></a></span>"
    )


def _embeddable(address: str, allowed: tuple[str, ...]) -> str:
    """The address of a video's player, in place of its page's."""
    if video := _YOUTUBE.fullmatch(address):
        host = next((host for host in _YOUTUBE_HOSTS if host in allowed), _YOUTUBE_HOSTS[0])
        query = re.sub(r"\bt=(\d+)s?", r"start=\1", video[2] or "")
        return f"https://{host}/embed/{video[1]}{query and '?'}{query}"
    if video := _VIMEO.fullmatch(address):
        return f"https://player.vimeo.com/video/{video[1]}"
    return address


def _file(page: Page, name: str | None, line: int) -> str:
    if not name or _WEB.match(name):
        return ""
    answer = page.scope.lookups.ask("link", unquote(name))
    if answer.fault:
        page.report.error(line, f"“{name[:200]}” cannot be shown. {answer.fault}")
    return escape(references.to_file(answer.file)) if answer.file else ""
