"""The second evening with a profile for each device, live or by hand."""

import base64
import re
from contextlib import contextmanager
from dataclasses import replace

from playwright.sync_api import expect

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.browser.harness import reload, wait_ready
from tests.browser.scenes import storage_script
from tests.browser.user import User
from tests.chronicled import ADEPT, PAGE, at_the_table
from tests.games.deryni.fighters import KNIGHT, PRIEST
from tests.support import Tab

LAPTOP = (1280, 800)
# A camera that sees whatever `holdUp` was last given.
CAMERA = """if (navigator.mediaDevices) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 720, height: 720 });
  const picture = new Image();
  const paint = () => {
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "gray" });
    context.fillRect(0, 0, 720, 720);
    if (picture.naturalWidth) context.drawImage(picture, 60, 60, 600, 600);
  };
  window.holdUp = (png) => void (picture.src = png ? `data:image/png;base64,${png}` : "");
  navigator.mediaDevices.getUserMedia = async () => {
    const [stream, timer] = [canvas.captureStream(), setInterval(paint, 100)];
    const [track] = stream.getTracks();
    const stop = track.stop.bind(track);
    track.stop = () => (clearInterval(timer), holdUp(""), stop());
    return stream;
  };
}"""
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def seat(gm, name):
    return gm.page.get_by_role("listitem", name=name, exact=True)


def expect_status(user, word):
    expect(user.page.get_by_role("status", name="Shared table")).to_contain_text(word)


def request_on(phone):
    return phone.page.get_by_role("region", name="The table asks")


def link_on(user):
    return user.field("Link").input_value()


def codes_on(user):
    """A picture of each code in the open dialog, as the screen shows it."""
    code = user.view.get_by_role("img", name="QR code")
    # The dialog's heading covers whatever has been scrolled under it.
    user.view.evaluate("(dialog) => dialog.scrollTo(0, 0)")
    pictures, svg = [], code.locator("> svg")
    for turn in range(max(1, svg.locator("> g[transform]").count())):
        svg.evaluate("(svg, time) => (svg.pauseAnimations(), svg.setCurrentTime(time))", 0.6 * turn + 0.3)
        pictures.append(base64.b64encode(code.screenshot(caret="initial")).decode())
    return pictures


def scan(user, pictures):
    """With the scanner open."""
    expect(user.view.get_by_label("The camera's picture")).to_be_visible()
    for number, picture in enumerate(pictures, 1):
        user.page.evaluate("(png) => holdUp(png)", picture)
        if number < len(pictures):
            user.sees(f"That is {number} of {len(pictures)} codes")


def close(user):
    user.page.keyboard.press("Escape")
    expect(user.page.get_by_role("dialog")).to_be_hidden()


class SecondEvening:
    """A subclass says how the GM invites, how a phone joins, and how changes reach every device."""

    foes_are_shown = 0

    def __init__(self, device, folder, gms_build="site", phones_build="site"):
        self.device, self.folder, self.phones_build = device, folder, phones_build
        tab = at_the_table([PRIEST])
        tab.play(move="set_clock", day=1, hour=21)
        self.rules, self.table = tab.here.rules, address_of(key_of(tab.here), "table")
        self.gm = User(
            device(gms_build, LAPTOP, init_script=storage_script(tab) + CAMERA, address=self.table), folder
        )
        self.phones = {}

    def phone_with(self, character, address=""):
        tab = Tab()
        tab.save("", [replace(character, rules=self.rules)] if character else [])
        page = self.device(self.phones_build, init_script=storage_script(tab) + CAMERA, address=address)
        return User(page, self.folder)

    def play(self):
        self.gather()
        self.fight()
        self.heal_and_grow()
        self.a_week_later()

    def gather(self):
        gm = self.gm
        with gm.within_taps(2):
            gm.set_up("Players")
            self.invite()
        self.invitation = "#" + link_on(gm).partition("#")[2]
        for character in (KNIGHT, ADEPT, PAGE):
            self.phones[character.title] = phone = self.open_the_invitation(character)
            with phone.within_taps(2):
                self.join(phone)
            gm.tap("Admit", inside=gm.view.get_by_role("region", name=f"{character.title} asks to join"))
        self.phones["Priest"] = phone = self.open_the_invitation(None)
        phone.choose("The GM has mine")
        phone.type("Your name", "New phone")
        self.join(phone)
        gm.tap("Hand over a character…", inside=gm.view.get_by_role("region", name="New phone asks to join"))
        gm.tap("Priest")
        gm.follow("Table")
        self.sync_all()
        self.open_the_tracker(phone)
        for name, phone in self.phones.items():
            expect(phone.page.get_by_role("heading", level=1)).to_have_text(name)
            phone.sees("Day 1, 21:00")

    def open_the_invitation(self, character):
        return self.phone_with(character, self.invitation)

    def open_the_tracker(self, phone):
        phone.sees("Stamina")

    def attack(self, attacker, target):
        if attacker.startswith("Bandit"):
            self.gm.tap(attacker, "Attack…")
        else:
            self.gm.tap("Attack", inside=seat(self.gm, attacker))
        self.gm.view.get_by_role("radio", name=target, exact=True).check()

    def attackers_dice(self, total):
        self.gm.choose(total, inside=self.gm.view.get_by_role("group", name="Or your own dice"))

    def knight_attacks(self):
        self.attack("Knight", "Bandit 2")
        self.attackers_dice("+1")
        self.gm.tap("+1")

    def knight_defends(self):
        self.gm.tap("−1")

    @contextmanager
    def priest_is_hit(self):
        self.gm.choose("No defence")
        self.gm.tap("−1")
        yield

    def priest_is_treated(self):
        self.gm.tap("Wounds of Priest", "Treat Hurt", "0 Fair")

    def fight(self):
        gm, (knight, adept, _, priest) = self.gm, self.phones.values()
        gm.tap("New NPC")
        gm.type("Name, or a whole line", "Bandit x3, Sword Fair, leather")
        gm.tap("Add the 3 NPCs", "All fight")
        self.knight_attacks()
        gm.tap("Bandit 2 Critical", "Wounds…", "0 fails")
        self.attack("Bandit 3", "Knight")
        self.attackers_dice("+2")
        self.knight_defends()
        self.sync_all()
        expect(knight.find("Wounds")).to_have_accessible_name(re.compile("Scratch"))
        adept.unfold("At the table")
        party = adept.page.get_by_role("group").filter(has_text="At the table")
        expect(party.get_by_role("listitem").filter(has_text="Bandit 2")).to_contain_text("Dying")
        expect(party.get_by_text("Bandit", exact=True)).to_have_count(self.foes_are_shown)

        self.attack("Bandit 1", "Priest")
        with self.priest_is_hit():
            adept.tap("Spend more…", "Magic 3")
            adept.sees("3 to pay")
        self.sync_all(adept)
        gm.sees("3 to pay", seat(gm, "Adept"))
        with priest.within_taps(1):
            priest.tap("Fudge Point")
        expect(priest.find("Hurt")).to_contain_text("−1")
        self.sync_all(priest)
        gm.sees("Hurt −1", seat(gm, "Priest"))
        expect(seat(gm, "Priest").get_by_text("to pass")).to_have_count(0)

        gm.tap("End the fight…", "End with a cost of 1")
        gm.sees("Power 7 of 10", seat(gm, "Adept"))
        self.sync_all()
        adept.has_marked(1, 3)

    def heal_and_grow(self):
        gm, (knight, _, page, priest) = self.gm, self.phones.values()
        self.priest_is_treated()
        gm.tap("Rest…", "Until dawn")
        self.sync_all()
        for phone in (knight, priest):
            phone.sees("Day 2, 06:00")
            expect(phone.find("Wounds")).to_have_accessible_name(re.compile("Scratch"))
        gm.tap("Pass time…", "Pass days")
        with gm.within_taps(3):
            gm.tap("End the session", "Award and end it")
        gm.follow("Table")
        self.sync_all()
        page.sees("Day 3, 06:00")
        with page.within_taps(3):
            page.follow("Growth")
            page.tap("Raise Riding")
        expect(page.page.get_by_role("group", name="Experience Points")).to_have_text("1")
        page.follow("Play")
        self.sync_all(page)

    def a_week_later(self):
        gm = self.gm
        gm.follow("Chronicle")
        gm.sees(re.compile("Riding.*Good"))
        reload(gm.page)
        gm.sees("Bandit 2")
        for name, phone in self.phones.items():
            reload(phone.page)
            phone.sees("Day 3, 06:00")
            gm.page.goto(f"{gm.page.url.partition('#')[0]}#/c/{name.lower()}/sheet")
            phone.follow("Sheet")
            sheet = phone.page.get_by_role("article").text_content()
            expect(gm.page.get_by_role("article")).to_have_text(sheet)


class Live(SecondEvening):
    """`relay` can `stop` and `start`. With no `address`, it is the one that serves the page.

    The GM enters no move of a player's.
    """

    foes_are_shown = 1

    def __init__(self, device, folder, relay, address="", **builds):
        super().__init__(device, folder, **builds)
        self.relay, self.address = relay, address

    def invite(self):
        if not self.address:
            self.gm.sees("by way of this laptop")
            with self.gm.page.expect_event("domcontentloaded"):
                self.gm.tap("Invite the party, live")
        else:
            self.gm.find("Use my own relay…").click()
            self.gm.type("The relay's address", self.address)
            with self.gm.page.expect_event("domcontentloaded"):
                self.gm.tap("Go live")
        wait_ready(self.gm.page)

    def join(self, phone):
        phone.sees("It cannot read them")
        phone.tap("Join live")

    def open_the_tracker(self, phone):
        phone.follow("Priest")

    def sync_all(self, *writers):
        expect_status(self.gm, "4 of 4 connected")

    def fight(self):
        self.call_for_a_roll()
        self.pass_a_note()
        super().fight()

    def call_for_a_roll(self):
        gm, (knight, adept, page, priest) = self.gm, self.phones.values()
        with gm.within_taps(3):
            gm.follow("Call for a roll…")
            gm.tap("Roll Perception", "Ask the players")
        for phone in (knight, adept, priest):
            with phone.within_taps(1):
                phone.tap("Roll", inside=request_on(phone))
        expect(page.page).to_have_title(re.compile("^Roll Perception · "))
        with gm.within_taps(1):
            gm.tap("Roll for Page")
        expect(request_on(page)).to_be_hidden()
        gm.tap("Done")

    def pass_a_note(self):
        gm, adept = self.gm, self.phones["Adept"]
        with gm.within_taps(3):
            gm.tap("Pass a note…")
            gm.choose("Adept")
            gm.type("Your note", "You sense three minds ahead.")
            gm.tap("Send")
        adept.tap("Read it")
        adept.sees("You sense three minds ahead.")
        adept.tap("Got it")

    def knight_attacks(self):
        gm, knight = self.gm, self.phones["Knight"]
        gm.tap("Show them", "Roll my own dice for NPCs")
        with knight.within_taps(3):
            knight.tap("Attack…")
            knight.choose("Bandit 2")
            knight.tap("+1")
        gm.tap("Own dice for Bandit 2", "+1")
        for user in (gm, *self.phones.values()):
            user.sees("Knight hits Bandit 2 (Critical)", user.news)

    def knight_defends(self):
        self.gm.tap("Attack")
        self.phones["Knight"].tap("Own dice…", "−1")

    @contextmanager
    def priest_is_hit(self):
        """The relay restarts between the question and its answer, and the phone reloads."""
        priest = self.phones["Priest"]
        self.attackers_dice("−1")
        self.gm.tap("Attack")
        expect(request_on(priest)).to_be_visible()
        reload(priest.page)
        self.relay.stop()
        for user in (self.gm, *self.phones.values()):
            expect_status(user, "Waiting")
        with priest.within_taps(1):
            priest.tap("No defence")
        yield
        self.relay.start()

    def priest_is_treated(self):
        knight = self.phones["Knight"]
        with knight.within_taps(3):
            knight.tap("Treat…")
            knight.choose("Priest: Hurt")
            knight.tap("+2")
        self.gm.sees("Hurt is now Scratch", self.gm.news)


class ByHand(SecondEvening):
    """The Knight scans codes, the Adept opens links, the Page pastes them, and the Priest imports files."""

    def invite(self):
        self.gm.tap("Invite the party, by hand")

    def open_the_invitation(self, character):
        if character is not KNIGHT:
            return super().open_the_invitation(character)
        phone = self.phone_with(character)
        phone.follow("Scan or paste")
        phone.tap("Scan a code…")
        scan(phone, codes_on(self.gm))
        close(self.gm)
        return phone

    def join(self, phone):
        phone.tap("Join")
        self.read_the_letter(phone)

    def read_the_letter(self, phone):
        gm = self.gm
        if phone is self.phones["Knight"]:
            gm.tap("Scan a code…")
            scan(gm, codes_on(phone))
            gm.sees("Knight asks to join")
            close(gm)
        else:
            gm.set_up("Players")
            gm.import_files(phone.download("Download file"))
            expect(gm.news).to_contain_text(re.compile("asks to join|^\\s*(Adept|Page|Priest): "))
        close(phone)

    def sync_all(self, *writers):
        gm, (knight, adept, page, priest) = self.gm, self.phones.values()
        for phone in writers:
            phone.tap("Send to the GM…")
            self.read_the_letter(phone)
            gm.follow("Table")
        with gm.within_taps(2):
            gm.tap("Send to the players…")
            link, file = link_on(gm), gm.download("Download file")
        # Reading every series off the screen would double the time.
        if adept in writers:
            knight.tap("Scan a code…")
            scan(knight, codes := codes_on(gm))
            assert len(codes) > 1
        else:
            knight.page.evaluate(PASTE, link)
        close(gm)
        adept.page.goto(link)
        adept.tap("Read them")
        page.page.evaluate(PASTE, link)
        priest.page.goto(priest.page.url.partition("#")[0] + "#/")
        priest.import_files(file)
        for phone in self.phones.values():
            expect(phone.page.get_by_role("dialog")).to_be_hidden()
            expect(phone.page.get_by_role("status", name="Shared table")).to_have_text(
                re.compile(r"^\s*By hand\s+· no new moves\s*$")
            )
