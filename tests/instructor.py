"""Being the instructor, through a test client."""

from studyguide.authoring.login import issue_link


def link_token(client):
    site = client.app.state.site
    return issue_link(site.database, "", site.now()).partition("token=")[2]


def log_in(client):
    client.post("/instructor/login", data={"token": link_token(client)}, follow_redirects=False)
    return client
