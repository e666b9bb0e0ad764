format: 2
key: night-shift
name: Night Shift
text: Hunters of things in the dark, whose good fortune is running out.
words: {mc: Warden, playbook: calling}

stats:
  grit: {name: Grit, min: -1, max: 3}
  wits: {name: Wits, min: -1, max: 3}
  uncanny: {name: Uncanny, min: -1, max: 3}

results:
  10+: {text: You do it.}
  7-9: {text: "You do it, at a price."}
  6-: {text: It goes badly.}

tracks:
  wounds:
    name: Wounds
    common: true
    shape: boxes
    max: 7
    triggers:
      - {event: wounds changes, when: wounds >= 4, effects: [{gain: bleeding}]}
      - {event: wounds changes, when: wounds < 4, effects: [{lose: bleeding}]}
  fortune:
    name: Fortune
    common: true
    shape: boxes
    max: 7
    tone: warning
    captions: {0: "{left} left", 7: doomed}
    boosts: [{name: Fortune, becomes: 12, needs: fortune, cost: [{mark: fortune}]}]
    triggers: [{event: fortune fills, effects: [{tell: "{name} is doomed.", who: mc}]}]
  spared: {name: Spared, text: Taken off the next harm that you suffer., shape: counter, max: 20, common: true, when: spared}
  lessons:
    name: Lessons
    common: true
    shape: boxes
    max: 5
    tone: accent
    triggers: [{event: lessons fills, effects: [{erase: lessons, by: all}, {pick: improvement}]}]

flags:
  bleeding: {name: Bleeding, text: It gets worse until someone sees to it., tone: danger}
  dead: {name: Dead, tone: danger}

harm: {track: wounds, dead: dead, dies_at: 8, down_when_full: false, taken_next: spared}

everyone:
  name: Every hunter
  triggers: [{event: miss, effects: [{mark: lessons}]}]

requirements:
  fortune: {when: fortune < 7, refusal: "{name} has no Fortune left."}

forms:
  case:
    name: Case
    countdown: always
    clock: {labels: [Noon, Long shadows, Last light, Gloaming, Dark, Witching hour]}
  bystander: {name: Bystander, listed_as: person}

moves:
  wade-in:
    name: Wade in
    group: Basic moves
    common: true
    roll: grit
    results:
      10+: {text: "You hurt it, and take 1 harm.", effects: [{harm: 1}]}
      7-9: {text: "You hurt it, and take 2 harm.", effects: [{harm: 2}]}
      6-: {text: "Take {blow} harm.", effects: [{let: blow, be: 1d4 + 2}, {harm: blow}]}
  patch-up:
    name: Patch someone up
    group: Basic moves
    common: true
    asks: {whom: {kind: character, name: Whom}}
    roll: wits
    results:
      7+: {text: They heal 1 and stop bleeding., effects: [{heal: 1, who: target}, {lose: bleeding, who: target}]}
      6-: {text: You make it worse., effects: [{harm: 1, who: target}]}
  near-thing:
    name: A near thing
    group: Basic moves
    common: true
    text: Mark Fortune, and the harm that is coming does nothing.
    needs: fortune
    effects: [{mark: fortune}, {mark: spared, by: 20}]

improvements:
  grit: {name: +1 Grit, effects: [{improve: grit}]}
  second-chance: {name: Erase 1 Fortune, effects: [{erase: fortune}]}

playbooks:
  veteran:
    name: Veteran
    stat_array: [2, 0, -1]
    improvements: [grit, second-chance]
