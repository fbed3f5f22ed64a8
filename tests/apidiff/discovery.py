"""What a server's discovery tells Helm."""

from .server import Server


def api_versions(api: Server) -> list[str]:
    """Every group/version, and group/version/Kind. Like Helm, it counts the kinds of subresources too."""
    versions = [each["groupVersion"] for group in api.call("GET", "/apis")["groups"] for each in group["versions"]]
    found = set()
    for version in ["v1", *versions]:
        resources = api.call("GET", "/api/v1" if version == "v1" else f"/apis/{version}")["resources"]
        found |= {version} | {f"{version}/{resource['kind']}" for resource in resources}
    return sorted(found)
