import asyncio
from dataclasses import replace

import pytest

from minemates_client.net.client import Client
from minemates_client.net.invite import Invite
from minemates_shared.errors import MinematesError
from tests.network import FIELD, address_of, clear_together, eventually, hosting, refusal_of, serving
from tests.web import get, load_page, may_connect


def serving_tls(certificate, **options):
    return serving(tls_cert=certificate.cert, tls_key=certificate.key, **options)


def secure(server, host="127.0.0.1"):
    return Invite(host, server.port, secure=True)


async def test_a_game_over_tls_and_a_refusal_that_still_arrives(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.cert))
    async with serving_tls(certificate) as server:
        async with hosting(secure(server), FIELD) as ada, Client(str(ada.invite), "Lin") as lin:
            assert server.urls == [f"wss://127.0.0.1:{server.port}"]
            await clear_together(ada, lin)
            assert "no room" in await refusal_of(Client(ada.invite.to_room("BBBBBB"), "Sam"))
            assert "needs wss://" in await refusal_of(Client(replace(ada.invite, secure=False), "Sam"))
        await eventually(lambda: server.address_limits.total == 0)


async def test_the_page_over_tls_and_its_link_in_the_game(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate.cert))
    async with serving_tls(certificate) as server, hosting(server.link(), FIELD) as ada:
        await load_page(secure(server), f"/{ada.invite.room}")
        link = (await get(secure(server), f"/{ada.invite.room}?about")).json["link"]
        assert link == ada.invite.link == f"https://127.0.0.1:{server.port}/{ada.invite.room}"
        async with Client(link, "Lin") as lin:
            assert lin.invite == ada.invite
        own = f"127.0.0.1:{server.port}"
        assert await may_connect(secure(server), own, f"https://{own}")
        assert not await may_connect(secure(server), own, f"http://{own}")


async def test_the_client_checks_who_signed_the_certificate_and_whom_it_names(certificate, monkeypatch):
    async with serving_tls(certificate) as server:
        assert "can't be trusted: self" in await refusal_of(hosting(secure(server), FIELD))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate.cert))
        assert "Hostname mismatch" in await refusal_of(hosting(secure(server, "localhost"), FIELD))
        assert not server.registry.actors


async def test_wss_to_a_plain_server_says_so():
    async with serving() as server:
        assert "doesn't speak TLS" in await refusal_of(
            Client(replace(address_of(server), secure=True), "Lin")
        )


async def test_connections_count_before_their_tls_handshake_and_do_not_hold_up_a_stop(certificate):
    async with serving_tls(certificate, max_connections=1, max_handshake_seconds=1000) as server:
        stalled = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(50)]
        assert await stalled[-1][0].read() == b""
        await eventually(lambda: server.address_limits.total == 33)  # the limit, and those to be told of it
    for reader, writer in stalled:
        assert await reader.read() == b""
        writer.close()


async def test_a_key_that_is_missing_from_the_certificates_file_is_refused(certificate):
    with pytest.raises(MinematesError, match="PEM certificate and its unencrypted key"):
        await serving(tls_cert=certificate.cert).start()
