"""Being the instructor, through a test client."""

from studyguide.authoring.login import issue_link


def link_token(client):
    site = client.app.state.site
    return issue_link(site.database, site.now())


def log_in(client):
    client.post("/instructor/login", data={"token": link_token(client)}, follow_redirects=False)
    return client


def post(client, address, **fields):
    """As the editor's script does."""
    headers = {"Accept": "application/json"}
    return client.post(address, data=fields, headers=headers, follow_redirects=False)


def base_of(client, path):
    return client.get(f"/instructor/source/{path}").json()["base"]


def save(client, path, text, base=None):
    base = base_of(client, path) if base is None else base
    return post(client, f"/instructor/edit/{path}", text=text, base=base)


def contents(folder):
    """Every file under `folder`, hidden ones too."""
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
