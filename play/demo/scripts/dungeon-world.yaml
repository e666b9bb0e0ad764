name: The Sunken Bell

players:
  Brann:
    playbook: fighter
    look: A dented helm, old scars
    <<: {strength: 16, dexterity: 13, constitution: 15, intelligence: 8, wisdom: 12, charisma: 9}
    race: human
    alignment: good
    kind: axe
    range: close
    enhancements: [sharp, serrated]
    extras: [potions, shield]
  Ysolde:
    playbook: wizard
    look: Ink on her cuffs, sharp eyes
    <<: {strength: 8, dexterity: 13, constitution: 12, intelligence: 16, wisdom: 15, charisma: 9}
    race: elf
    alignment: neutral
    weapon: staff
    first-spells: [magic-missile, contact-spirits, invisibility]
    spells: [magic-missile, contact-spirits]

steps:
  - {by: Brann, answer: fighter-bond, answers: {target: "@Ysolde", picks: oath}}
  - {by: Ysolde, answer: wizard-bond, answers: {target: "@Brann"}}
  - do: add-threat
    args: {form: front}
    answers:
      name: What the bell calls
      scope: Adventure front
      stakes: |-
        Who rang it the first time?
        Will Maud give up the village to save her son?
  - do: add-threat
    args: {form: danger}
    answers:
      name: The Drowned Brethren
      front: "@What the bell calls"
      impulse: undead
      doom: Destruction
      segment0: Wet footprints circle the mill
      segment1: The ferryman is found praying underwater
      segment2: The bell rings at noon
      segment3: The mere rises over Eelmarket
  - {do: mark, args: {holder: "@The Drowned Brethren", track: countdown, to: 1}}

  - {do: start-session, args: {seen: 0}, answers: {present: &party ["@Brann", "@Ysolde"]}}
  - {do: add-person, args: {offstage: 1}, answers: {line: "Eelmarket, forty roofs on stilts", as: place}}
  - {do: choose-face, args: {who: "@Eelmarket"}, answers: {emblem: village}}
  - {do: set-scene, args: {anew: 1}, answers: {name: The reeve's kitchen, place: "@Eelmarket", present: *party}}
  - {do: add-person, answers: {line: "Maud (she/her), the reeve // Her son rings the bell"}}
  - {do: choose-face, args: {who: "@Maud"}, answers: {emblem: nun}}
  - {do: add-tie, answers: {owner: "@Maud", other: "@Brann", text: hired, readers: open}}
  - weeks_ago:
      title: Low water
      summary: Maud will pay 200 coins to have the bell under the mere silenced.
      cliffhanger: The drought has laid the abbey's tower bare, and its door is open.

  - {do: start-session, args: {seen: 1}, answers: {present: *party}}
  - {do: add-person, args: {offstage: 1}, answers: {line: "The sunken abbey, knee-deep and dark", as: place}}
  - {do: choose-face, args: {who: "@The sunken abbey"}, answers: {emblem: church}}
  - {do: add-page, answers: {name: The bell, readers: table}}
  - do: write-note
    args: {book: "@The bell"}
    answers:
      text: |-
        It rings under the mere at night, and someone walks out of [[Eelmarket]] to answer. [[Maud]] wants it stopped.

        - [x] Reach [[the sunken abbey]] while the water is low
        - [ ] Have [[Ysolde]] read what is cast around its rim
        - [ ] Have [[Brann]] cut out the clapper
  - do: set-scene
    args: {anew: 1}
    answers: {name: The foot of the tower, place: "@The sunken abbey", present: *party}
  - {do: add-person, answers: {line: "Drowned monk x2, group, unliving, grasp d8, close, 10 HP, 1 armor"}}
  - {do: add-person, answers: {line: "//The abbot, solitary, magical, tolling b[2d10], ignores armor, near, 16 HP"}}
  - {do: choose-face, args: {who: "@Drowned monk 1"}, answers: {emblem: cultist}}
  - {do: choose-face, args: {who: "@Drowned monk 2"}, answers: {emblem: cultist}}
  - {do: choose-face, args: {who: "@The abbot"}, answers: {emblem: skull}}
  - {do: take-into-cast, args: {threat: "@The Drowned Brethren"}, answers: {who: "@Drowned monk 1"}}
  - {do: take-into-cast, args: {threat: "@The Drowned Brethren"}, answers: {who: "@Drowned monk 2"}}
  - {do: take-into-cast, args: {threat: "@The Drowned Brethren"}, answers: {who: "@The abbot"}}
  - {by: Ysolde, do: roll, args: {character: "@Ysolde", move: spout-lore}, answers: {dice: 2 1}}
  - by: Brann
    do: roll
    args: {character: "@Brann", move: hack-and-slash}
    answers: {dice: 4 2, target: "@Drowned monk 1"}
  - {by: Brann, answer: damage, answers: {rolled: 7}}
  - {answer: hurt, answers: {rolled: 6}}
