"""Uploaded files, and where they are downloaded from."""

import mimetypes

import yarl
from aiohttp import web

from tests.support.loopback.components import Json
from tests.support.loopback.payloads import snowflake
from tests.support.loopback.rules import need


class Cdn:
    def __init__(self) -> None:
        self.url = ""
        self.blobs: dict[str, bytes] = {}  # by attachment id

    def store(self, filename: str, data: bytes) -> Json:
        key = snowflake()
        self.blobs[key] = data
        url = str(yarl.URL(self.url) / "attachments" / key / filename)
        attachment = {"id": key, "filename": filename, "size": len(data), "url": url, "proxy_url": url}
        content_type = mimetypes.guess_type(filename)[0]
        return {**attachment, "content_type": content_type} if content_type else attachment

    async def download(self, request: web.Request) -> web.Response:
        need(request.match_info["id"] in self.blobs, "no such attachment", 0, 404)
        return web.Response(body=self.blobs[request.match_info["id"]])
