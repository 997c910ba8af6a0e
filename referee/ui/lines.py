"""What is said in menus and at set-up. A tile's label is spoken when the cursor reaches it."""

from referee.language.clips import WHO, Template
from referee.rules.animals import Animal

NUMBER = Template("{}", range(51))
PLAYER = Template("{}.", WHO)
ON = "On"
OFF = "Off"

HOW_TO_CHOOSE = "Buzz to look around. Press the barn to choose."
SAME_AGAIN = "Same again"
CARRY_ON = "Carry on"
OTHER_GAME = "Another game"
HISTORY = "History"
NO_GAMES = "No games yet."
SETTINGS = "Settings"
UNDO = "Undo"
REDO = "Redo"
HELP = "Help"
NEEDS_A_SCREEN = "That game needs a screen."
GOODBYE = "Goodbye!"

JOIN = "Press your buzzer to join."
JOINED = Template("You are the {}!", Animal)
HOW_TO_START = "Buzz again for another animal. Press the barn when everyone is in."
PLAY_ME = "Press the barn to play against me, or let a friend join."
MORE_PLAYERS = "We need another player."
TABLE_FULL = "This game is full."
OPTIONS = "Options"
ADD_PLAYER = "Add a player"
ADD_COMPUTER = "Add a computer"
COMPUTER_LEVEL = "Computer level"
LEVELS = {1: "Easy", 2: "Medium", 3: "Hard"}
WHO_IS_WHO = "Who is who"
PICK_YOUR_PICTURE = "Buzz until you see your own picture. Then press the barn."
GUEST = "Guest"
PORTRAIT = Template(
    "{}",
    "rocket crown rainbow flower ball boat kite heart moon car balloon butterfly".split(),  # noqa: SIM905
)

PLAYERS = "Names and voices"
NO_PROFILES = "Nobody has picked a picture yet."
NAME = "Name"
SPELL = "Buzz to find a letter. Press the barn to choose it."
FORGET_VOICE = "Forget this voice"
VOICE_FORGOTTEN = "I have forgotten that voice."
FORGET_GUESTS = "Forget the guests"
GUESTS_FORGOTTEN = "I have forgotten their voices."

VOLUME = "Volume"
CHIMES_ONLY = "Chimes only"
TIE_WINDOW = "Tie window"
SHOUT_TIE_WINDOW = "Tie window for shouts"
LATE_ANSWER = "Wait for a late answer"
PACE = "Time between flips"
LISTEN = "Listen in buzzer games"
PARTS = "Parts of the box"
SPEAKER = "Speaker"
MICROPHONE = "Microphone"
SELF_TEST = "Test the box"
RELEARN_USB = "Learn the USB buzzers again"

GAME_WON = Template("{} wins the game!", WHO)
WIN_SHARED = "The win is shared!"
PLAY_AGAIN = "Press the barn to play again."
WELCOME_BACK = "Welcome back! Let's carry on."
TAKEN_BACK = "That is taken back."
RESTORED = "That counts again."
