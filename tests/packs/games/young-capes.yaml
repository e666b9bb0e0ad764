format: 2
key: young-capes
name: Young Capes
text: Young heroes, who are whoever people tell them that they are.
words: {mc: GM}
cap: [-3, 4]

stats:
  menace: {name: Menace, min: -2, max: 3}
  guardian: {name: Guardian, min: -2, max: 3}
  ordinary: {name: Ordinary, min: -2, max: 3}

results:
  10+: {text: You do it.}
  7-9: {text: "You do it, at a price."}
  6-: {text: It goes badly.}

relations:
  sway: {name: Sway, toward: over, max: 1, text: They care what you think of them.}

table:
  name: The squad
  details: {base: {name: Base}}
  triggers: [{event: session starts, effects: [{erase: unity, by: all}, {mark: unity}]}]

tracks:
  promise: {name: Promise, common: true, shape: boxes, max: 5}
  unity:
    name: Unity
    holder: table
    shape: counter
    boosts: [{name: Go it alone, add: 2, cost: [{erase: unity}, {ask: shift}]}]

flags:
  shaken: {name: Shaken, tone: warning, bonuses: [{name: shaken, add: -2, to: clash}]}
  bitter: {name: Bitter, tone: warning, bonuses: [{name: bitter, add: -2, to: shrug-off}]}

everyone:
  name: Growing up
  switches: [shaken, bitter]
  triggers: [{event: miss, effects: [{mark: promise}]}]
  bonuses: [{name: Sway, when: sway}]
  boosts: [{name: Use up your Sway, add: 1, to: clash, cost: [{relate: sway, by: -1}]}]

requirements:
  unity: {when: unity, refusal: The squad has no Unity left.}
  sway: {when: sway, refusal: "You have no Sway over {target}."}
  swayed: {when: target.sway, refusal: "{target} has no Sway over {name}."}

moves:
  clash:
    name: Clash
    group: Basic moves
    common: true
    asks: {whom: {kind: anyone, name: With whom}}
    roll: menace
    results:
      10+: {text: You come out on top.}
      7-9: {text: You both take a knock., effects: [{ask: mood}]}
      6-: {text: You are knocked flat.}
  open-up:
    name: Open up
    group: Basic moves
    common: true
    text: Give someone Sway over you. If they have it already, they shift your labels.
    asks: {whom: {kind: anyone, name: To whom}}
    effects:
      - {ask: shift, who: target, when: target.sway and target}
      - {ask: shift, who: mc, when: target.sway and not target}
      - {relate: sway, who: target}
  shrug-off:
    name: Shrug off what they say
    group: Basic moves
    common: true
    needs: swayed
    asks: {whom: {kind: anyone, name: Who}}
    roll: 0
    results:
      7+: {text: They lose their Sway over you., effects: [{relate: sway, by: -1, who: target}]}
      6-: {text: It sinks in., effects: [{ask: shift, who: mc}, {ask: mood}]}
  undercut:
    name: Undercut
    group: Basic moves
    common: true
    text: Give up your Sway over someone for −2 to their roll.
    assists: true
    needs: sway
    effects: [{relate: sway, by: -1}, {assist: -2}]
  pitch-in:
    name: Pitch in
    holder: table
    common: true
    text: Spend 1 Unity for +1 to a friend's roll.
    assists: true
    needs: unity
    effects: [{erase: unity}, {assist: 1, once_for: each}]
  form-up:
    name: Form up
    holder: table
    common: true
    text: When you face danger together, add 2 Unity.
    effects: [{mark: unity, by: 2}]

choices:
  shift:
    name: Shift {name}'s labels
    asks:
      up: {kind: approach, name: Up, approaches: &labels {menace: "", guardian: "", ordinary: ""}}
      down: {kind: approach, name: Down, approaches: *labels}
    effects: [{increase: up, taking_from: down, else_ask: mood}]
  mood:
    name: How do you take it?
    options:
      shaken: {name: Shaken, when: not shaken, effects: [{gain: shaken}]}
      bitter: {name: Bitter, when: not bitter, effects: [{gain: bitter}]}

playbooks:
  heir:
    name: Heir
    stat_lines: [{menace: 2, guardian: 0, ordinary: -1}]
