"""Sample screens of every view. `python -m tests.tools.gallery DIR` writes them as PNGs."""

import math
import string
import sys
from dataclasses import replace
from pathlib import Path

import pygame

from referee.app.hardware import new_painter
from referee.games.chickens.views import ChickensView, Farmer, FoodCard, TopCard
from referee.games.crazy_farm.views import (
    Call,
    Dealt,
    Hand,
    Lane,
    Margin,
    Move,
    Oops,
    PhotoFinish,
    Play,
    SeenTop,
)
from referee.rules.animals import Animal
from referee.ui.views import (
    Check,
    Checklist,
    Face,
    Fault,
    Hint,
    Keypad,
    Mark,
    Menu,
    Meter,
    Notice,
    Photo,
    Result,
    Row,
    Screen,
    Seats,
    Sheet,
    Slot,
    Tile,
    Tonight,
    Turn,
    Viewfinder,
)
from tests.sight import scenes

SIZES = (
    (800, 480),
    (480, 320),
    (320, 240),
    (480, 800),
    (720, 1280),
    (240, 320),
    (1280, 720),
    (1920, 1080),
)
START = 100.0  # when every animation in the gallery begins
SETTLED = START + 60

COW = Face(1, "cow", "Cow")
DUCK = Face(2, "duck", "Duck")
FROG = Face(3, "frog", "Frog")
ROOSTER = Face(4, "rooster", "Rooster")
CHICK = Face(5, "chick", "Chick")
FIVE = (COW, DUCK, FROG, ROOSTER, CHICK)
FAMILY = (
    Face(1, "sheep", "Maximiliana Wolkenstein-Ruiz", "1", "cat", "", "12 duels"),
    Face(2, "donkey", "Zoë\0\n", "2", "cow", "head_start", "7 duels"),
    Face(3, "dog", "Александра", "3", "duck", "buzzer", "0 duels"),
    Face(4, "pig", "さくら", "4", "frog", "robot", "3 duels"),
    Face(5, "rooster", "Łukasz", "5", "chick", "head_start", "1 duel"),
)
SCRIPTS = ("مريم", "נועה", "Δήμητρα", "Nguyễn", "小明")
KEYS = (*enumerate("QCBMP", 1), ("barn", "Space"), ("oops", "Backspace"), ("menu", "Esc"))
CHOOSING = (Hint("buzzer", "next", "Next"), Hint("barn", "yes", "OK"), Hint("oops", "back", "Back"))
PLAYING = (
    Hint("barn", "token", "Crazy Farm card"),
    Hint("oops", "oops", "Oops"),
    Hint("menu", "pause", "Menu"),
)
FOUR_HINTS = (Hint(1, "earlier", "Earlier"), Hint(2, "later", "Later"), *PLAYING[:2])
FAULTS = (Fault("microphone", "No microphone"), Fault("buzzer", "The red buzzer is stuck down"))


def tiles(*pictures):
    return tuple(Tile(name, name.replace("_", " ").capitalize(), name) for name in pictures)


def keyed(faces):
    return tuple(replace(face, key=f"seat {face.seat}") for face in faces)


HOME = (
    Tile("again", "Same again", "again"),
    Tile("cards", "Crazy Farm", "cards"),
    Tile("dealt", "The box deals", "dealt"),
    Tile("chickens", "Feed The Chickens", "chickens"),
    *tiles("history", "settings"),
)
SETTINGS = (
    Tile("volume", "Volume", "volume", "70%"),
    Tile("tie", "Tie window", "tie", "0.04 s"),
    Tile("timer", "Wait for a late answer", "late", "2.5 s"),
    Tile("chimes", "Chimes only", "chimes", "Off"),
    Tile("teach", "Voices", "teach"),
    *tiles("pace", "profile", "forget", "doctor", "power", "help", "flag"),
)
LETTERS = (*string.ascii_uppercase, "-", "space", "delete", "done")

WHISKER, HOP = Margin("By a whisker!", 1, 132.4), Margin("By a hop!", 2, 310)
FIRST_WORD = Call("win", "Cow wins!", (COW,), (Move(COW, None),), since=START)
WIN = replace(FIRST_WORD, moves=(Move(COW, DUCK),))
REDEAL = Notice("deal", "Deal out that pile", button="barn")
SWAP = (Move(COW, DUCK), Move(DUCK, COW))
PASS_ROUND = tuple(Move(face, FIVE[(place + 1) % 5]) for place, face in enumerate(FIVE))
WRONG_SOUND = Call(
    "wrong_sound",
    "Wrong sound!",
    FAMILY[1:2],
    (Move(FAMILY[1], FAMILY[0]),),
    turned=FAMILY[0],
    turned_since=START,
    disputed=True,
    since=START,
)

FINISH = PhotoFinish(
    "Duel 7 of 12: Cow wins!", (Lane(COW, 0, won=True), Lane(DUCK, 132)), 40, WHISKER, START, 2
)
CROWDED_FINISH = PhotoFinish(
    "Duel 31 of 45: Blue wins!",
    (
        Lane(FAMILY[0], 220, ("donkey",)),
        Lane(FAMILY[1], -90, ("sheep",), won=True),
        Lane(FAMILY[2]),
        Lane(FAMILY[3], 700),
        Lane(FAMILY[4]),
        Lane(None, 520, ("pig",)),
    ),
    80,
    HOP,
    START,
    2,
    waveform=tuple(abs(math.sin(peak / 17) * math.sin(peak / 2)) for peak in range(300)),
    waveform_from_ms=-300,
)
REASONS = tiles("undo", "wrong_sound", "no_match", "winner", "tie", "covered", "not_in_duel")
PLAYERS = tuple(Tile("", face.label, f"seat {face.seat}", face=face) for face in FIVE[1:])

FOODS = ("kale", "corn", "peas", "watermelon", "apple", "carrot", "tomato")


def hands(faces, *tops):
    return tuple(
        Hand(face, top, 25 - 4 * face.seat, 360 * place // len(faces))
        for place, (face, top) in enumerate(zip(faces, tops, strict=True))
    )


def farmer(face, values, draw=None, chosen=""):
    piles = tuple(
        FoodCard(food, food.capitalize(), value, f"{face.seat} {food}", food == chosen)
        for food, value in zip(FOODS, values, strict=True)
    )
    return Farmer(face, piles, sum(value or 0 for value in values), draw)


def centre(*cards):
    return tuple(
        FoodCard(food, food.capitalize(), value, f"card {place}", place == 1)
        for place, (food, value) in enumerate(cards)
    )


PILES = (2, None, 4, 3, None, 1, None), (None, 3, 1, None, None, 2, 2)
FARMERS = (farmer(COW, PILES[0], 11), farmer(DUCK, PILES[1], 9))
TIES = [(food, 2) for food in FOODS[:6]]
COLUMNS = (
    Tile("cards", "Games"),
    Tile("trophy", "Wins"),
    Tile("buzzer", "Duels"),
    Tile("oops", "Disputes"),
    Tile("timer", "Closest"),
)
FIGURES = ("128", "41", "1903", "7", "0.04 s")
HISTORY = (
    *(
        Row(own, f.label, FIGURES)
        for own, f in zip(("rocket", "crown", "kite"), FAMILY[:3], strict=True)
    ),
    Row("guest", "Blue", FIGURES, seat=2),
    Row("guest", "Łukasz", FIGURES, badge="Ł"),
)
CHECKS = (
    *(Check("buzzer", f"Buzzer {seat}", seat < 3 or None, button=seat) for seat in range(1, 5)),
    Check("barn", "Barn button", None, button="barn"),
    Check(
        "microphone",
        "Microphone",
        False,
        "Nothing was heard. Plug the microphone into a USB socket on the Pi itself rather than a "
        "hub, check that it is not muted, and try again.",
    ),
    *(Check(part, part.capitalize(), True) for part in ("speaker", "display", "storage", "power")),
)

CARDS = {card: Photo(jpeg) for card, jpeg in scenes.deck().faces.items()}
TOPS = tuple(
    SeenTop(seat, card, CARDS.get(card))
    for seat, card in enumerate(("4c", "hidden", "4f", "none", "crazy"), 1)
)
CORNERS = ((0.435, 0.535), (0.568, 0.535), (0.568, 0.625), (0.435, 0.625))
TABLE = Photo(
    scenes.scene(scenes.piles("4c", "2b", "4f", None, "7g"))[0],
    (Mark(CORNERS, 1),),
    (0.2, 0.08, 0.8, 0.68),
)
ROW = Photo(scenes.scene(scenes.row(["1b", "3b", "2b", None, "5b", "6b", "7b"]))[0])
SLOTS = tuple(
    Slot(str(n), CARDS.get(card), False if n in (2, 3) else None)
    for n, card in enumerate(["1b", "3b", "2b", "", "5b", "6b", "7b"], 1)
)

GALLERY = {
    "camera_aim": Screen(
        Viewfinder(
            "Aim the camera",
            replace(TABLE, marks=(), crop=(0, 0, 1, 1)),
            "Point the camera down, so that I can see where everyone's cards will be.",
        ),
        CHOOSING,
    ),
    "camera_missing": Screen(
        Viewfinder("Aim the camera", None, "Acme is not plugged in."), CHOOSING
    ),
    "camera_row": Screen(Viewfinder("Row 2 of 9", ROW, "Number 4 is missing.", SLOTS), CHOOSING),
    "camera_play": Screen(Play(1, WIN, tops=TOPS), PLAYING, won=True),
    "camera_oops": Screen(
        Oops(FINISH, "What happened?", REASONS, table=TABLE), CHOOSING, held=True
    ),
    "camera_close_look": Screen(Viewfinder("", TABLE), CHOOSING[2:], held=True),
    "menu_home": Screen(Menu("What shall we play?", HOME, 1), CHOOSING),
    "menu_animals": Screen(Menu("Pick an animal", tiles(*Animal), 3), CHOOSING, keys=KEYS),
    "menu_settings": Screen(Menu("Settings", SETTINGS, 2), CHOOSING),
    "menu_last_page": Screen(Menu("Settings", SETTINGS, 11), CHOOSING, FAULTS),
    "menu_yes_no": Screen(
        Menu(
            "Stop this game?",
            (Tile("yes", "Yes", "yes", button="barn"), Tile("no", "No", "no", button="oops")),
        ),
        keys=KEYS,
    ),
    "keypad": Screen(Keypad("rocket", "LIL", LETTERS, 24, "Or type on a keyboard"), CHOOSING),
    "seats_joining": Screen(
        Seats(
            "Press your buzzer to join",
            "buzzer",
            keyed((COW, Face(2, ""), FROG, Face(4, ""), Face(5, ""))),
            "Press again for another animal",
        ),
        CHOOSING,
        lit=frozenset({3}),
        keys=KEYS,
    ),
    "seats_family": Screen(
        Seats(
            "Who has the smallest deck?",
            "deck",
            FAMILY,
            "Buzz!",
            (2,),
            Meter(0.9, "Too loud: move the box back"),
        ),
        FOUR_HINTS,
    ),
    "seats_two": Screen(
        Seats("Deal 25 cards each", "cards", (COW, DUCK), "First to buzz starts"), CHOOSING
    ),
    "seats_scripts": Screen(
        Seats(
            "Who is who?",
            "profile",
            tuple(replace(face, label=name) for face, name in zip(FIVE, SCRIPTS, strict=True)),
        ),
        CHOOSING,
        (
            Fault(
                "storage",
                "The card is full, so this game is not being saved. Delete some old games.",
            ),
            *FAULTS[:1],
        ),
    ),
    "notice": Screen(Notice("barn", "Crazy Farm!", "Deal your pile out to everyone."), PLAYING),
    "notice_waiting": Screen(
        Notice("deal", "Deal 16 cards each.", "Leave out two number cards.", "barn"),
        PLAYING,
        keys=KEYS,
        held=True,
    ),
    "notice_bare": Screen(Notice("power", "Goodbye!")),
    "play_start": Screen(Play(0, Call("starts", "Cow starts!", (COW,))), PLAYING),
    "play_first_word": Screen(
        Play(1, FIRST_WORD, ready=False), PLAYING, lit=frozenset({1}), won=True
    ),
    "play_win": Screen(Play(1, WIN), PLAYING, won=True),
    "play_who_lost": Screen(
        Play(1, FIRST_WORD, question="Who lost?", answers=keyed(FIVE[1:])), PLAYING, keys=KEYS
    ),
    "play_who_won": Screen(
        Play(1, Call("undecided", ""), question="Who won?", answers=keyed(FIVE)), PLAYING
    ),
    "play_tie": Screen(Play(2, Call("tie", "It's a tie!", (COW, DUCK), SWAP)), PLAYING),
    "play_tie_of_five": Screen(Play(2, Call("tie", "It's a tie!", FIVE, PASS_ROUND)), PLAYING),
    "play_expert": Screen(Play(2, WRONG_SOUND), PLAYING, FAULTS, keys=KEYS),
    "play_no_match": Screen(
        Play(0, Call("no_match", "No match!", (FROG,), (Move(FROG, FROG),))), PLAYING
    ),
    "play_called_first": Screen(
        Play(0, Call("lost", "Duck was called first!", (), (Move(None, DUCK),))), PLAYING
    ),
    "play_covered": Screen(Play(0, Call("annulled", "Too late! It was covered.")), PLAYING),
    "play_flat": Screen(
        Play(1, WIN, ready=False), PLAYING, won=True, faint_hints=True, layout="table"
    ),
    "play_flat_alone": Screen(
        Play(0, Call("win", "Frog wins!", (FROG,), (Move(FROG, None),))),
        PLAYING,
        won=True,
        faint_hints=True,
        layout="table",
    ),
    "play_flat_expert": Screen(Play(2, WRONG_SOUND), PLAYING, FAULTS, layout="table"),
    "play_flat_held": Screen(Play(1, REDEAL), PLAYING, layout="table", held=True),
    "play_held": Screen(Play(1, REDEAL, ready=False), PLAYING, held=True, answered_at=START),
    "play_token_question": Screen(
        Play(1, Notice("crazy_card", "Was that the Crazy Farm card?", button="barn")), PLAYING
    ),
    "oops_first": Screen(Oops(FINISH, "What happened?", REASONS), CHOOSING, held=True),
    "oops_crowded": Screen(Oops(CROWDED_FINISH, "What happened?", REASONS, 6), CHOOSING, keys=KEYS),
    "oops_who_lost": Screen(Oops(FINISH, "Who lost?", PLAYERS, 1), CHOOSING),
    "oops_no_duel": Screen(Oops(None, "What happened?", tiles("undo")), CHOOSING),
    "result": Screen(
        Result(
            "Cow wins the game!",
            (COW,),
            (
                replace(COW, note="14 duels", award="Most duels won"),
                replace(DUCK, note="9 duels", award="The closest win"),
            ),
            since=START,
        ),
        CHOOSING,
        won=True,
    ),
    "result_shared": Screen(
        Result(
            "Red and Blue win!",
            FAMILY[:2],
            (*(replace(face, award="Most wins in a row") for face in FAMILY[:3]), *FAMILY[3:]),
            START,
        ),
        CHOOSING,
    ),
    "tonight": Screen(
        Tonight(
            "Tonight: 9 games",
            (
                Tile("tie", "Game 4"),
                *(Tile("trophy", f"Game {n}", face=face) for n, face in enumerate(FAMILY, 5)),
            ),
            tuple(replace(face, note="2 wins") for face in FAMILY),
            (
                Tile("", "Most duels won", value="41", face=COW),
                Tile("", "Most wins in a row", value="4", face=DUCK),
                Tile("", "The closest win", value="0.04 s", face=FROG),
            ),
        ),
        CHOOSING,
    ),
    "dealt_two": Screen(
        Dealt(
            hands((COW, DUCK), "4c", "4a"),
            0,
            1,
            2,
            START,
            line="The same number! Buzz!",
            matching=(1, 2),
        ),
        PLAYING,
    ),
    "dealt_three": Screen(
        Dealt(hands(FIVE[:3], "crazy", "", "7e"), 1, 2, line="Crazy Farm!"), PLAYING
    ),
    "dealt_four": Screen(
        Dealt(hands(FIVE[:4], "1f", "2g", "5b", "6d"), 1, 4, 3, START), PLAYING, keys=KEYS
    ),
    "dealt_five": Screen(Dealt(hands(FIVE, "1a", "2b", "3c", "6d", "7e"), 2, 1, 5, START), PLAYING),
    "dealt_flat_two": Screen(
        Dealt(hands((COW, DUCK), "4c", "4a"), 0, 1, 2, START),
        PLAYING,
        faint_hints=True,
        layout="table",
    ),
    "dealt_flat_three": Screen(
        Dealt(hands(FIVE[:3], "2g", "5b", "7e"), 1, 2, call=WIN),
        PLAYING,
        won=True,
        faint_hints=True,
        layout="table",
    ),
    "dealt_flat_five": Screen(
        Dealt(hands(FIVE, "1a", "2b", "3c", "6d", "7e"), 2, 1, 5, START),
        PLAYING,
        faint_hints=True,
        layout="table",
    ),
    "dealt_call": Screen(
        Dealt(
            hands(
                (
                    COW,
                    DUCK,
                    *(replace(face, note="") for face in FAMILY[2:]),
                ),
                "",
                "2f",
                "3g",
                "5d",
                "7e",
            ),
            2,
            2,
            call=WIN,
        ),
        PLAYING,
    ),
    "chickens_flip": Screen(
        ChickensView(
            FARMERS, "Duck feeds the chickens!", centre(("peas", 1), ("corn", 3)), 2, START
        ),
        CHOOSING,
    ),
    "chickens_ties": Screen(
        ChickensView(FARMERS, "Pick a food", centre(*TIES, ("worms", 4), ("shoe", 0)), 1, START),
        CHOOSING,
    ),
    "chickens_real": Screen(
        ChickensView(
            (farmer(FAMILY[0], PILES[0], chosen="peas"), farmer(DUCK, PILES[1])),
            "Set your top cards",
        ),
        FOUR_HINTS,
    ),
    "chickens_top_card": Screen(
        TopCard(
            replace(COW, note="7"),
            FoodCard("peas", "Peas", 1),
            (
                Tile("hen_hungry", "No pile", "0"),
                *(Tile("", str(value), str(value), button=value) for value in (1, 2, 3)),
                Tile("worms", "Worms", "4", button=4),
            ),
        ),
        PLAYING,
    ),
    "sheet": Screen(Sheet("Our games", COLUMNS, HISTORY, "1 damaged record was skipped"), CHOOSING),
    "roll-call": Screen(Turn(FAMILY[1], "duck", "Noah, shout it!", 2, 5), CHOOSING),
    "roll-call-ready": Screen(
        Turn(FAMILY[1], "", "Noah, get ready!", 0, 5, line="Louder, please!"), CHOOSING
    ),
    "roll-call-replay": Screen(
        Turn(FAMILY[1], "cow", "Is that Noah?", 5, 5, is_replay=True), CHOOSING
    ),
    "checklist": Screen(Checklist("Check the box", CHECKS, 5), CHOOSING),
}


def write_gallery(folder):
    painter = new_painter()
    for width, height in SIZES:
        sized = folder / f"{width}x{height}"
        sized.mkdir(parents=True, exist_ok=True)
        surface = pygame.Surface((width, height))
        for name, screen in GALLERY.items():
            painter.draw(surface, screen, SETTLED)
            pygame.image.save(surface, sized / f"{name}.png")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m tests.tools.gallery DIR")
    write_gallery(Path(sys.argv[1]))
