# A whole game in one pack. docs/rule-packs.md is the guide.
format: 2
key: night-ferry
name: The Night Ferry
text: You crew the boat that takes the dead across the river. Get them over before the lamp fails.
credits: An example game that comes with Sitch, under the same licence.
accent: amber
words: {mc: River, playbook: station}

stats:
  nerve: {name: Nerve, text: Holding your course.}
  hands: {name: Hands, text: "Rope, oar and wick."}
  heart: {name: Heart, text: Bearing with the dead.}

results:
  10+: {text: You do it.}
  7-9: {text: "You do it, at a price."}
  6-: {text: The River has its way.}

details:
  keepsake: {name: Keepsake, text: What ties you to the living shore.}

tracks:
  dark:
    name: Dark
    text: Each night starts by marking a segment. At 12:00 you are lost.
    common: true
    captions: {0: the lamp is bright, 3: the lamp gutters, 6: no light}
    triggers:
      - {event: session starts, effects: [{mark: dark}]}
      - event: dark fills
        effects: [{gain: lost}, {tell: "{name} is lost in the dark. What finds them?", who: mc}]
  coins: {name: Coins, text: The fares of the dead., shape: counter, max: 9, common: true}
  lessons:
    name: Lessons
    text: Mark one on each miss. The third buys an improvement.
    shape: boxes
    max: 3
    common: true
    tone: accent
    triggers:
      - {event: lessons fills, effects: [{erase: lessons, by: all}, {pick: improvement}]}

flags:
  lost:
    name: Lost
    text: −1 on your rolls until you trim the lamp.
    tone: danger
    bonuses: [{name: lost, add: -1}]

requirements:
  has-coin: {when: coins >= 1, refusal: "Oil costs a coin, and you have none."}

moves:
  brave-the-water:
    name: Brave the water
    group: Crew moves
    common: true
    text: Roll this when you take the ferry through something that wants it sunk.
    roll: nerve
    results:
      10+: {text: You come through dry.}
      7-9: {text: "You come through, and pay a toll.", effects: [{ask: toll}]}
      6-: {text: The lamp is swamped. Mark 2 dark., effects: [{mark: dark, by: 2}, {mark: lessons}]}
  hear-a-passenger:
    name: Hear a passenger out
    group: Crew moves
    common: true
    text: Roll this when you let one of the dead tell you how it ended.
    asks:
      passenger: {name: Passenger}
    roll: heart
    results:
      10+:
        text: "{passenger} pays a coin. Hold 2."
        effects: [{mark: coins}, {hold: 2, buys: last-questions}]
      7-9: {text: Hold 1., effects: [{hold: 1, buys: last-questions}]}
      6-: {text: "{passenger} will not get off the boat.", effects: [{mark: lessons}]}
  trim-the-lamp:
    name: Trim the lamp
    group: Crew moves
    common: true
    text: Spend a coin on oil. Erase 2 dark, and find your way again.
    needs: has-coin
    effects: [{erase: coins}, {erase: dark, by: 2}, {lose: lost}]
  old-soundings:
    name: Old soundings
    text: You roll hands, not nerve, to brave the water.
    swaps: [{to: brave-the-water, roll: hands}]
  warm-light:
    name: Warm light
    text: +1 to hear a passenger out, while your dark is under 9:00.
    bonuses: [{name: warm light, to: hear-a-passenger, when: dark < 3}]

choices:
  toll:
    name: What does the river take?
    options:
      coin: {name: A coin, when: coins >= 1, effects: [{erase: coins}]}
      light: {name: Some of your light, text: Mark 1 dark., effects: [{mark: dark}]}
  last-questions:
    name: Ask the passenger
    options:
      regret: {name: "What did you leave undone?"}
      ahead: {name: "What can you see ahead that I cannot?"}

improvements:
  nerve: {name: +1 nerve (max +3), effects: [{improve: nerve}]}
  other-move: {name: The move of the other station, effects: [{pick: other-move}]}

playbooks:
  pilot:
    name: Pilot
    text: You know every shoal, and what lies under each.
    names: [Marrow, Old Tern, Sedge]
    stat_lines:
      - {nerve: 0, hands: 2, heart: -1}
      - {nerve: 1, hands: 1, heart: -1}
    starting_moves: [old-soundings]
    starts_with: {coins: 1}
    improvements: [nerve, other-move]
  lampkeeper:
    name: Lampkeeper
    text: The dead gather where it is warm, and that is beside you.
    names: [Wick, Amity, Moth]
    stat_array: [2, 0, -1]
    starting_moves: [warm-light]
    starts_with: {coins: 2}
    improvements: [nerve, other-move]
