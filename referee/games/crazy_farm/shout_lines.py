"""What is said when shouts cannot be heard, and when they can again."""

from referee.messages import spoken

DEAF = spoken("I can't hear you.")
NOT_LEARNT = spoken("I haven't learnt your shouts, so I can't hear them.")
TOO_SLOW = spoken("I am too slow to follow your shouts.")
USE_BUZZERS = spoken("Use your buzzers.")
CAN_HEAR = spoken("I can hear you again.")
MISSED = spoken("Was that a shout? Shout it again!")
