"""Saved things, secrets and privacy, with two people and a restart."""

import json

from tests.support.hosted import hosted
from tests.support.loopback import GUILD_ID, Upload


async def test_saved_things_belong_to_a_user_or_a_server(bot):
    admin, bob = bot.fake.user("admin", manages=True), bot.fake.user("bob")
    denied = await bob.slash("macro save", name="hoard", dice="1", scope="server")
    assert "Manage Server" in denied.reply.text
    await admin.slash("macro save", name="hoard dice:100d1 scope:server")
    await admin.slash("creature save", name="ogre", stats="2d8+4 bonus:6 hp:59 ac:11 scope:server")
    await bob.slash("macro import", file=Upload("m.txt", b"Hoard = 5d1\nsword = 1d8+4\n"))
    await bot.restart(kill=True)

    assert "**202**" in (await admin.slash("roll", dice="hoard*2+2")).reply.text
    bobs = (await bob.slash("roll", dice="hoard")).reply
    assert "**5**" in bobs.text
    assert "**5**" in (await admin.click(bobs, "Roll again")).reply.text
    assert "not dice" in (await bot.fake.user("admin", guild_id="99").slash("roll", dice="hoard")).reply.text
    assert "AC 11" in (await bob.slash("kill", dice="sword bonus:7 foe:ogre")).reply.text
    assert "(yours wins)" in (await bob.slash("macro list")).reply.text
    assert "Manage Server" in (await bob.slash("creature delete", name="ogre", scope="server")).reply.text
    assert (await bob.slash("macro export")).reply.files == {"macros.txt": b"hoard = 5d1\nsword = 1d8+4\n"}


async def test_secrets_stay_secret_and_are_revealed_unchanged_after_a_restart(bot):
    fake = bot.fake
    alice, gm, eve = fake.user("alice"), fake.user("gm"), fake.user("eve")
    roll = (await alice.slash("roll", dice="1d987654 secret:yes # ambush")).reply
    stats = (await alice.slash("stats", dice="3d1000", secret="yes")).reply
    notices = [(await alice.slash("roll", dice="1d987654 # ambush", gm=gm)).reply]
    notices.append((await alice.slash("roll", dice=f"1d987654 gm:<@{gm.id}> # ambush")).reply)
    long_roll = (await alice.slash("roll", dice="+".join(["1d1"] * 60))).reply
    assert roll.ephemeral and stats.ephemeral
    assert roll.labels == ["Roll again", "Odds", "Reveal"]
    await bot.restart()

    for secret in (roll, stats):
        revealed = (await alice.click(secret, "Reveal")).reply
        assert not revealed.ephemeral
        assert (revealed.embeds, revealed.files) == (secret.embeds, secret.files)
    again = (await alice.click(roll, "Roll again")).reply
    assert again.ephemeral and "Reveal" in again.labels
    assert "**60**" in (await eve.click(long_roll, "Roll again")).reply.text

    for notice in notices:
        assert not notice.ephemeral
        assert not any(word in json.dumps(vars(notice)) for word in ("987654", "ambush"))
        for_gm, for_alice, for_eve = [(await who.click(notice, "Show me")).reply for who in (gm, alice, eve)]
        assert for_gm.ephemeral and for_alice.ephemeral and for_eve.ephemeral
        assert for_gm.embeds == for_alice.embeds and "ambush" in for_gm.text
        assert "ambush" not in for_eve.text
        assert (await gm.click(for_gm, "Reveal")).reply.embeds == for_gm.embeds
    assert not any(word in bot.log for word in ("987654", "ambush"))


async def test_a_mistyped_secret_never_goes_public(bot):
    fake = bot.fake
    for dice in (
        "1d20 # stealth secret:yes",
        "1d20 # trap gm:@bob",
        "1d20 secret",
        "1d20 gm:@bob",
        "1d20 secert:yes",
    ):
        assert (await fake.slash("roll", dice=dice)).reply.ephemeral
    for dice in ("2d6r1 secret:yes", "1d20 secret", "1d20 stealth secretly"):
        refusal = (await fake.slash("roll", dice=dice)).reply
        for label in refusal.labels:
            assert (await fake.click(refusal, label)).reply.ephemeral


async def test_mending_the_odds_of_a_secret_roll_stays_private(bot):
    secret = (await bot.fake.slash("roll", dice="1d20", secret="yes")).reply
    secret.buttons[1]["custom_id"] = "ask:/stats dice:2d6r1"  # any line that is refused with spellings
    refusal = (await bot.fake.click(secret, "Odds")).reply
    assert (await bot.fake.click(refusal, "2d6ro1")).reply.ephemeral


async def test_privacy_exports_and_deletes_only_the_callers_data(bot):
    alice, bob = bot.fake.user("alice"), bot.fake.user("bob")

    async def held(person):
        return json.loads((await person.slash("privacy", action="export")).reply.files["my-data.json"])

    for person in (alice, bob):
        await person.slash("macro save", name="sword", dice="1d8+4")
        await person.slash("creature save", name="rat", stats="1 hp:1")
        await person.slash("roll", dice="10d6")
    secret = (await alice.slash("roll", dice="1d20", secret="yes")).reply
    assert all((await held(alice)).values())
    await alice.slash("roll", dice="10d4")  # still waiting to be written

    notice = (await alice.slash("privacy")).reply
    question = (await alice.click(notice, "Delete my data")).reply
    assert (await held(alice))["macros"]
    await alice.click(question, "Yes, delete it all")
    assert "expired" in (await alice.click(secret, "Reveal")).reply.text
    assert [key for key, value in (await held(alice)).items() if value] == ["user_id"]
    await bot.restart()
    assert [key for key, value in (await held(alice)).items() if value] == ["user_id"]
    assert (await held(bob))["macros"] == {"sword": "1d8+4"}


async def test_what_buttons_keep_expires(bot):
    secret = (await bot.fake.slash("roll", dice="1d20", secret="yes")).reply
    bot.sql("UPDATE keepsakes SET expires_at = 1")
    assert "expired" in (await bot.fake.click(secret, "Reveal")).reply.text
    await bot.restart()
    await bot.fake.until(lambda: bot.sql("SELECT * FROM keepsakes") == [])


async def test_a_servers_data_goes_after_removal_but_not_in_an_outage(tmp_path):
    async with hosted(tmp_path) as bot:
        fake, gateway = bot.fake, bot.fake.gateway
        await fake.until(lambda: "Connected" in bot.log)
        for guild in ("11", "12", "13"):
            await gateway.join(guild)
        for guild in (GUILD_ID, "11", "12", "13"):
            admin = fake.user("admin", manages=True, guild_id=guild)
            await admin.slash("macro save", name="loot", dice="1d6", scope="server")
        await fake.slash("macro save", name="mine", dice="1d6")

        await gateway.leave(GUILD_ID, is_outage=True)
        await gateway.leave("11")
        await gateway.leave("12")
        await fake.until(
            lambda: bot.sql("SELECT server_id FROM removed_servers ORDER BY 1") == [(11,), (12,)]
        )
        assert len(bot.sql("SELECT * FROM saved")) == 5

        await bot.stop()
        bot.sql("UPDATE removed_servers SET removed_at = removed_at - 31 * 86400")
        gateway.guilds = [GUILD_ID, "12"]  # while the bot was off, 12 took it back and 13 removed it
        await bot.start()
        await fake.until(lambda: bot.sql("SELECT server_id FROM removed_servers") == [(13,)])
        assert bot.sql("SELECT owner_id FROM saved WHERE scope = 'server' ORDER BY 1") == [
            (12,),
            (13,),
            (int(GUILD_ID),),
        ]
        assert bot.sql("SELECT name FROM saved WHERE scope = 'user'") == [("mine",)]
