"""The loopback Discord keeps Discord's rules, as a plain discord.py client sees them."""

import asyncio
import io

import discord
import pytest
from discord import ui

from tests.support.loopback import GUILD_ID, TOKEN, FakeDiscord
from tests.support.loopback.launcher import redirect

SAY = {"name": "say", "description": "Say it", "options": [{"name": "words", "description": "It", "type": 3}]}


class Puppet(discord.Client):
    """A bot that answers each interaction as the test tells it to."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)

    async def overwrite_commands(self, *commands):
        await self.http.bulk_upsert_global_commands(self.application_id, list(commands))

    async def answer(self, action, *steps):
        """Do each step with the interaction that `action` causes. The last one's value is `self.last`."""
        arrival = asyncio.ensure_future(self.wait_for("interaction"))
        acting = asyncio.ensure_future(action)
        self.interaction = await arrival
        try:
            for step in steps:
                self.last = await step(self.interaction)
        except BaseException:
            acting.cancel()
            raise
        return await acting


@pytest.fixture
async def fake():
    async with FakeDiscord(quiet=0, deadline=30) as fake:
        yield fake


@pytest.fixture
async def bot(fake):
    with redirect(fake.url):
        async with Puppet() as bot:
            await bot.login(TOKEN)
            await bot.overwrite_commands(SAY)
            connection = asyncio.create_task(bot.connect())
            await bot.wait_until_ready()
            yield bot
        await connection


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(ui.TextDisplay(item) if isinstance(item, str) else item)
    return view


def controls():
    menu = ui.Select(custom_id="page", options=[discord.SelectOption(label="Dice", value="1")])
    return ui.ActionRow(ui.Button(label="Again", custom_id="again")), ui.ActionRow(menu)


def chart():
    return discord.File(io.BytesIO(b"picture"), "chart.png")


def gallery():
    return ui.MediaGallery(discord.MediaGalleryItem("attachment://chart.png", description="Bars"))


def form(title="Creature"):
    modal = ui.Modal(title=title, custom_id="creature")
    modal.add_item(ui.Label(text="Name", component=ui.TextInput(custom_id="name", max_length=10)))
    modal.add_item(ui.Label(text="AC", component=ui.TextInput(custom_id="ac", default="12")))
    return modal


def send(*items, **options):
    return lambda interaction: interaction.response.send_message(view=layout(*items), **options)


def edit(*items, **options):
    return lambda interaction: interaction.edit_original_response(view=layout(*items), **options)


def update(*items):
    return lambda interaction: interaction.response.edit_message(view=layout(*items))


def follow_up(*words, **options):
    return lambda interaction: interaction.followup.send(*words, **options)


def defer(interaction):
    return interaction.response.defer()


def open_form(interaction):
    return interaction.response.send_modal(form())


def raw(kind, **data):
    """A first response that discord.py would not build."""

    def step(interaction):
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        return interaction.client.http.request(
            discord.http.Route("POST", path), json={"type": kind, "data": data}
        )

    return step


async def refused(fake, reason, answering):
    with pytest.raises(discord.HTTPException, match=reason):
        await answering
    assert len(fake.violations) == 1
    fake.violations.clear()


async def test_a_layout_is_read_back_by_people_and_by_the_library(fake, bot):
    box = ui.Container(ui.TextDisplay("## 17"), gallery(), accent_colour=0x56B4E9)
    reply = (await bot.answer(fake.slash("say"), send(box, "-# 1d20", *controls(), file=chart()))).reply
    assert (reply.text, reply.accent, reply.alt_text) == ("## 17\n-# 1d20", 0x56B4E9, "Bars")
    assert (reply.labels, [menu["custom_id"] for menu in reply.menus]) == (["Again"], ["page"])
    picture = bot.last.resource.components[0].children[1].items[0]
    assert await bot.http.get_from_cdn(picture.media.url) == reply.files["chart.png"] == b"picture"


TEXT = {"type": 10, "content": "a"}
V2 = 1 << 15


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (raw(4, flags=V2, content="a", components=[TEXT]), "no content or embeds"),
        (raw(4, flags=V2, embeds=[{"title": "a"}], components=[TEXT]), "no content or embeds"),
        (raw(4, components=[TEXT]), "without the Components V2 flag"),
        (raw(4, flags=V2, components=[{"type": 17, "components": [TEXT] * 40}]), "length 41"),
        (raw(4, flags=V2, components=[TEXT, {"type": 10, "content": "a" * 4000}]), "length 4001"),
        (send(gallery()), "no such attachment"),
        (send("a", file=chart()), "no component refers"),
        (send(ui.ActionRow(ui.Select(custom_id="empty"))), "menu options"),
        (raw(5, flags=V2), "only the ephemeral flag"),
        (raw(6), "not allowed here"),
        (raw(7, content="a"), "not allowed here"),
        (lambda interaction: interaction.response.send_modal(form("a" * 46)), "form title"),
    ],
)
async def test_a_first_response_that_breaks_a_rule(fake, bot, step, reason):
    await refused(fake, reason, bot.answer(fake.slash("say"), step))


async def test_a_deferral_becomes_a_layout_for_good(fake, bot):
    reply = (
        await bot.answer(fake.slash("say"), defer, edit(gallery(), *controls(), attachments=[chart()]))
    ).reply
    assert (reply.flags, reply.files) == (V2, {"chart.png": b"picture"})
    back = raw(7, flags=0, content="a", components=[])
    await refused(fake, "flag was removed", bot.answer(fake.click(reply, "Again"), back))


async def test_a_press_or_a_choice_updates_its_message(fake, bot):
    reply = (await bot.answer(fake.slash("say"), send("one", *controls(), ephemeral=True))).reply
    result = await bot.answer(fake.choose(reply, "Dice"), update("two", *controls()))
    assert bot.interaction.data["values"] == ["1"]
    assert (result.callback, result.reply.id, reply.text, reply.ephemeral) == (7, reply.id, "two", True)
    result = await bot.answer(fake.click(reply, "Again"), defer, follow_up("aside"), edit("three"))
    assert (result.callback, [each.text for each in result.replies]) == (6, ["aside", "three"])
    assert (reply.text, reply.menus) == ("three", [])


async def test_a_form_is_filled_in_once_by_the_person_who_opened_it(fake, bot):
    opened = await bot.answer(fake.slash("say"), open_form)
    assert (opened.form.title, opened.form.fields["ac"]["label"]) == ("Creature", "AC")
    for person, values in ((fake, {}), (fake, {"name": "a" * 11}), (fake.user("bob"), {"name": "Orc"})):
        with pytest.raises(ValueError):
            await person.submit(opened, **values)
    modal = form()
    opened = await bot.answer(fake.slash("say"), lambda interaction: interaction.response.send_modal(modal))
    await bot.answer(fake.submit(opened, name="Orc"), send("saved"))
    assert [label.component.value for label in modal.children] == ["Orc", "12"]
    with pytest.raises(ValueError, match="no such form"):
        await fake.submit(opened, name="Orc")


async def test_a_submission_may_update_the_message_that_opened_its_form(fake, bot):
    reply = (await bot.answer(fake.slash("say"), send("one", *controls()))).reply
    opened = await bot.answer(fake.click(reply, "Again"), open_form)
    await bot.answer(fake.submit(opened, name="Orc"), update("two"))
    assert reply.text == "two"


async def test_a_form_is_only_a_first_response_and_never_to_a_submission(fake, bot):
    opened = await bot.answer(fake.slash("say"), open_form)
    await refused(fake, "not allowed here", bot.answer(fake.submit(opened, name="Orc"), open_form))
    await refused(fake, "already been", bot.answer(fake.slash("say"), defer, raw(9, **form().to_dict())))


async def test_replies_forced_private_say_so(fake, bot):
    guest = fake.user("guest", forced_private=True)
    await bot.answer(guest.slash("say"), send("one"))
    assert bot.last.is_ephemeral() and bot.last.resource.flags.ephemeral
    result = await bot.answer(guest.slash("say"), defer, edit("one"), follow_up("two", wait=True))
    assert bot.last.flags.ephemeral and [reply.ephemeral for reply in result.replies] == [True, True]


async def test_channels_are_apart(fake, bot):
    people = [fake.user("ann"), fake.user("ann", channel=2), fake.user("ann", guild_id="77")]
    channels = set()
    for person in people:
        reply = (await bot.answer(person.slash("say"), send(*controls()))).reply
        channels.add(bot.interaction.channel_id)
    assert len(channels) == 3
    with pytest.raises(ValueError, match="cannot see"):
        await fake.click(reply, "Again")


@pytest.mark.parametrize(
    ("steps", "notified"),
    [
        ([send("<@1> <@2>")], {1, 2}),
        ([send("<@1> <@2>", allowed_mentions=discord.AllowedMentions(users=[discord.Object(2)]))], {2}),
        ([send("<@1>", allowed_mentions=discord.AllowedMentions.none())], set()),
        ([send("<@1>", ephemeral=True)], set()),
        ([send("a"), follow_up("<@1>", embed=discord.Embed(description="<@2>"))], {1}),
        ([defer, edit("<@1>")], set()),
    ],
)
async def test_who_is_notified(fake, bot, steps, notified):
    assert (await bot.answer(fake.slash("say"), *steps)).replies[-1].notified == notified


async def test_only_a_public_original_shows_what_was_typed(fake, bot):
    for first, shown in ((send("a"), {"words": "trap"}), (send("a", ephemeral=True), {})):
        result = await bot.answer(fake.slash("say", words="trap"), first, follow_up("b"))
        assert [reply.shown_options for reply in result.replies] == [shown, {}]


async def test_no_follow_up_after_the_deferral_is_deleted(fake, bot):
    delete = discord.Interaction.delete_original_response
    await refused(fake, "deferral is deleted", bot.answer(fake.slash("say"), defer, delete, follow_up("a")))


async def test_an_entry_point_command_must_be_kept(fake, bot):
    fake.commands[None] = [{"name": "launch", "type": 4, "handler": 2}]
    with pytest.raises(discord.HTTPException) as refusal:
        await bot.overwrite_commands(SAY)
    assert (refusal.value.status, refusal.value.code, fake.violations) == (400, 50240, [])
    await bot.overwrite_commands(SAY, *await bot.http.get_global_commands(bot.application_id))
    assert [command["name"] for command in fake.commands[None]] == ["say", "launch"]


async def test_a_server_that_installed_only_the_commands(fake, bot):
    await bot.answer(fake.user("ann", guild_id="77").slash("say"), send("a"))
    assert bot.interaction.is_guild_integration() and bot.interaction.guild_id == 77
    assert [guild.id for guild in bot.guilds] == [int(GUILD_ID)]


async def test_a_lost_session_brings_the_guilds_of_the_moment(fake, bot):
    fake.gateway.guilds = ["77"]
    await asyncio.gather(bot.wait_for("ready"), fake.gateway.invalidate())
    assert [handshake["op"] for handshake in fake.gateway.handshakes] == [2, 2]
    assert [guild.id for guild in bot.guilds] == [77]
