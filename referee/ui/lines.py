"""What is said in menus and at set-up. A tile's label is spoken when the cursor reaches it."""

from typing import NamedTuple

from referee.language.names import ANIMALS, COLOURS, SOUNDS, WHO
from referee.messages import Message, spoken


class Addressed(NamedTuple):
    """One thing said two ways: about an animal or a colour, and to someone after their name."""

    about: Message
    to: Message


SOUND_OF = SOUNDS
NUMBER = spoken("{number}", number=range(51))
PLAYER = spoken("{who}.", who=WHO)
ON = spoken("On")
OFF = spoken("Off")

OOPS_GOES_BACK = spoken("Press oops to go back.")
HOW_TO_CHOOSE = spoken("Buzz to look around. Press the barn to choose.")
SAME_AGAIN = spoken("Same again")
CARRY_ON = spoken("Carry on")
OTHER_GAME = spoken("Another game")
HISTORY = spoken("History")
NO_GAMES = spoken("No games yet.")
SETTINGS = spoken("Settings")
UNDO = spoken("Undo")
REDO = spoken("Redo")
HELP = spoken("Help")
NEEDS_A_SCREEN = spoken("That needs a screen.")
WAITING = spoken("The game is waiting.")
GOODBYE = spoken("Goodbye!")

JOIN = spoken("Press your buzzer to join.")
JOINED = spoken("You are the {animal}!", animal=ANIMALS.values())
HOW_TO_START = spoken("Buzz again for another animal. Press the barn when everyone is in.")
SAME_PLAYERS = spoken("The same players? Press the barn to start, or buzz to join.")
NEW_PLAYERS = spoken("New players")
AT_THE_TABLE = spoken("Who is playing")
SAY_NAMES = spoken("Say your names")
BUZZ_AND_SAY = spoken("Buzz, and then say your name.")
BARN_KEEPS_IT = spoken("Press the barn to keep it, or buzz to try again.")
NO_NAME_HEARD = spoken("I didn't hear a name.")
LEAVES = spoken("Leave")
PLAY_ME = spoken("Press the barn to play against me, or let a friend join.")
MORE_PLAYERS = spoken("We need another player.")
TABLE_FULL = spoken("This game is full.")
OPTIONS = spoken("Options")
ADD_PLAYER = spoken("Add a player")
ADD_COMPUTER = spoken("Add a computer")
COMPUTER_LEVEL = spoken("Computer level")
LEVELS = {1: spoken("Easy"), 2: spoken("Medium"), 3: spoken("Hard")}
WHO_IS_WHO = spoken("Who is who")
PICK_YOUR_PICTURE = spoken("Buzz to find your own picture, or press the barn to play.")
GUEST = spoken("Guest")
SAME_GUEST = spoken("Same guest")
NEW_GUEST = spoken("New guest: forget the voice")
VOICES_REMEMBERED = spoken("I remember the guests' voices. If you are new in your seat, buzz once.")
YOUR_VOICE = spoken(
    "{colour}, was it you who shouted in this seat before?", colour=COLOURS.values()
)
KEEP_MY_VOICE = spoken("Yes, keep my voice")
NOT_MY_VOICE = spoken("No, that was someone else")
PORTRAITS = {
    "rocket": spoken("Rocket"),
    "crown": spoken("Crown"),
    "rainbow": spoken("Rainbow"),
    "flower": spoken("Flower"),
    "ball": spoken("Ball"),
    "boat": spoken("Boat"),
    "kite": spoken("Kite"),
    "heart": spoken("Heart"),
    "moon": spoken("Moon"),
    "car": spoken("Car"),
    "balloon": spoken("Balloon"),
    "butterfly": spoken("Butterfly"),
}
PLAYERS = spoken("Names and voices")
NEW_PLAYER = spoken("New player")
PICTURE = spoken("Picture")
NAME = spoken("Name")
SPELL = spoken("Buzz to find a letter. Press the barn to choose it.")
OR_TYPE = spoken("Or type on a keyboard, and press Enter.")
FORGET_VOICE = spoken("Forget this voice")
KEEP_VOICE = spoken("No, keep it")
VOICE_FORGOTTEN = spoken("I have forgotten that voice.")
DELETE_PLAYER = spoken("Delete this player")
GOES_WITH_THEM = spoken("Their name, picture, head start and voice go with them.")
GAMES_STAY = spoken("Their games stay in the history.")
KEEP_PLAYER = spoken("No, keep this player")
YES_DELETE = spoken("Yes, delete")
PLAYER_DELETED = spoken("I have deleted that player, and forgotten their voice.")
FORGET_GUESTS = spoken("Forget the guests")
GUESTS_FORGOTTEN = spoken("I have forgotten their voices.")

LANGUAGE = spoken("Language")
VOLUME = spoken("Volume")
CHIMES_ONLY = spoken("Chimes only")
FINE_TUNING = spoken("Fine tuning")
TIE_WINDOW = spoken("Tie window")
SHOUT_TIE_WINDOW = spoken("Tie window for shouts")
LATE_ANSWER = spoken("Wait for a late answer")
PACE = spoken("Time between flips")
LISTEN = spoken("Listen in buzzer games")
PARTS = spoken("Parts of the box")
LAYOUT = spoken("Display")
LAYOUTS = {
    "automatic": spoken("Automatic"),
    "table": spoken("Flat on the table"),
    "upright": spoken("Upright"),
}
SPEAKER = spoken("Speaker")
MICROPHONE = spoken("Microphone")
SELF_TEST = spoken("Test the box")
RELEARN_USB = spoken("Learn the USB buzzers again")

GAME_WON = Addressed(spoken("{who} wins the game!", who=WHO), spoken("You win the game!"))
WIN_SHARED = spoken("The win is shared!")
PLAY_AGAIN = spoken("Press the barn to play again.")
WELCOME_BACK = spoken("Welcome back! Let's carry on.")
TAKEN_BACK = spoken("That is taken back.")
RESTORED = spoken("That counts again.")

TONIGHT = spoken("Tonight")
MOST_WINS = spoken("Most games won")
MOST_DUELS = spoken("Most duels won")
LONGEST_STREAK = spoken("Most wins in a row")
CLOSEST_WIN = spoken("The closest win")

GAMES = spoken("Games")
TOTALS = spoken("Players")
UNFINISHED = spoken("Not finished")
LEFT_OUT = spoken("Left out")
AWARDS = spoken("Awards")
OTHER_WINNER = spoken("Someone else won")
WHO_WON_THE_GAME = spoken("Who won the game?")
LEAVE_OUT_GAME = spoken("Leave this game out")
COUNT_GAME = spoken("Count this game again")

RECORDING = spoken("I am recording the sound and the pictures of this game.")
RECORDING_STOPPED = spoken("I have stopped recording.")
