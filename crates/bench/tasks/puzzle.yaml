version: 1
written_by: model
genre: puzzle
tasks:
  - id: hay-bales
    split: dev
    prompt: A donkey pushes hay bales onto marked spots in a barn. Let me undo moves.
    requirements:
      The donkey moves one cell at a time on a grid: 2
      Walking into a bale pushes it unless it is blocked: 3
      Target spots are marked and show when they are filled: 2
      A key or button undoes the last move: 2
  - id: nonogram-quilt
    prompt: Nonograms on a 10 by 10 patchwork quilt, with a way to cross out squares that I know are empty.
    requirements:
      A 10 by 10 grid has number clues for rows and columns: 3
      Clicking fills a square: 3
      A square can be crossed out instead: 2
      The board looks like fabric patches: 1
  - id: aqueduct
    prompt: >-
      Click tiles of a Roman aqueduct to rotate them until water runs from the spring to all three fountains. Channels
      that are connected to the spring should turn blue straight away. Count my rotations.
    requirements:
      A grid holds straight, bent and branching channels: 2
      Clicking a tile rotates it a quarter turn: 3
      Channels joined to the spring are blue and others are dry: 3
      A spring and three fountains are marked: 1
      Rotations are counted: 1
  - id: potion-sort
    prompt: >-
      Bottles on an alchemist's shelf hold four layers of coloured liquid each. Click one and then another to pour. You
      can only pour onto the same colour or into an empty bottle. Sort them so that every bottle holds one colour.
    requirements:
      Several bottles show stacked layers of colour, and some are empty: 2
      A clicked bottle is visibly selected: 1
      Clicking a second bottle moves the top colour into it: 3
      A pour onto another colour or into a full bottle is refused: 3
  - id: truffle-field
    prompt: Minesweeper, but you are a pig marking truffles, and the numbers are how strong the smell is.
    requirements:
      Clicking a covered cell reveals it: 3
      Revealed cells show the count of neighbouring truffles: 3
      An empty cell opens its whole region: 2
      Cells can be marked: 1
      The theme shows a pig and truffles: 1
  - id: robot-recipe
    prompt: >-
      Teach programming to eight-year-olds. They click arrow cards (forward, turn left, turn right, water) into a row of
      at most eight slots, press Run, and watch a garden robot carry them out one by one, with the current card
      highlighted. The goal is to water every flower. A wrong program just puts the robot back, keeping the cards so that
      they can be fixed.
    requirements:
      Clicking command cards adds them to a row of slots: 3
      Run makes the robot perform the commands in order on a grid: 3
      The running command is highlighted: 1
      Watered flowers change their look: 2
      After a failure the robot resets and the program stays: 1
  - id: sushi-swap
    split: dev
    prompt: Match-three with sushi. Twenty moves to fill a customer's order, and matching four makes a wasabi bomb.
    requirements:
      Neighbouring sushi pieces on a grid can be swapped: 3
      Lines of three vanish and new pieces fall in: 3
      Moves count down from twenty: 1
      An order shows which pieces are still needed: 2
      A match of four leaves a special piece: 1
  - id: untangle-stars
    prompt: Drag the stars of a constellation until none of the lines between them cross. Crossing lines are red.
    requirements:
      Stars are joined by lines on a night sky: 2
      Dragging a star moves it and its lines: 3
      Crossing lines are red and clear lines are not: 3
      Progress or success is shown: 1
  - id: ferry-jam
    prompt: >-
      A six by six car deck on a ferry is jammed with cars and lorries that can only slide along their own length. Drag
      them about to let the ambulance out through the ramp on the right. Show my moves next to the best possible number.
    requirements:
      Vehicles two and three cells long fill a six by six grid: 2
      A dragged vehicle slides only along its length: 3
      Vehicles block each other: 3
      An ambulance and its exit stand out: 1
      The move count is shown beside a target: 1
  - id: five-letter-safe
    prompt: Crack a safe by guessing a five-letter word in six tries, with green and yellow hints and an on-screen keyboard.
    requirements:
      Typed letters fill a grid of six rows of five: 3
      A submitted guess is coloured letter by letter: 3
      An on-screen keyboard can be clicked: 2
      The keyboard shows what is known about letters: 1
      The theme shows a safe: 1
  - id: mirror-twins
    prompt: >-
      Two cats in two rooms side by side obey the same arrow keys, except that left and right are swapped for the second.
      The rooms have different furniture, so bumping one cat into a wall is how you get them out of step. Both must be
      on their cushions at the same moment.
    requirements:
      Two grid rooms each hold a cat and a cushion: 2
      One key press moves both cats, mirrored horizontally: 3
      A blocked cat stays while the other moves: 3
      The rooms have different obstacles: 1
  - id: night-train-case
    prompt: |-
      A deduction game called "The 11:40 to Trieste". No reflexes, only mouse clicks.

      A violin has been stolen on a sleeper train. There are four passengers: the Countess, the Doctor, the Salesman and
      the Student. Each slept in a different compartment, numbered 1 to 4, and each ordered a different drink: tea,
      cognac, cocoa or water. The thief is whoever left a cocoa ring on the violin case.

      The main screen shows the carriage from the side with the four passengers as portraits along it. Clicking a
      portrait opens a conversation with two or three questions to choose from. Answers are short and in character, and
      some contain a fact, such as "I was next door to the Doctor, he snores" or "I never touch alcohol". Everyone tells
      the truth. Facts are copied automatically into a list of clues that can be read at any time. Together they must
      lead to exactly one solution.

      Every question takes ten minutes on a clock at the top of the screen, which starts at 11:40. The train arrives at
      1:00, so there is not enough time to ask everything. A question that was already asked is greyed out.

      A Notebook button opens a logic grid, with passengers down the side and compartments and drinks across the top.
      Clicking a cell cycles it through blank, cross and tick. The notebook is only for the player's own use and is never
      checked, but it must remember its marks when closed.

      An Accuse button is always available. It asks who did it, and asks for confirmation. Then an ending explains the
      reasoning, whether the player was right or not. If the train arrives first, the player has to accuse somebody
      there and then.

      Art deco, please: navy, cream and gold.
    requirements:
      Four named passengers are shown in a train carriage: 2
      Clicking a passenger offers questions and shows the answers: 3
      Facts are gathered in a list of clues: 2
      Each question moves the clock on ten minutes from 11.40: 2
      A notebook grid cycles cells through blank, cross and tick: 3
      Accusing someone leads to an ending with an explanation: 2
      Asked questions are greyed out: 1
      The palette is navy, cream and gold: 1
  - id: curling-stone
    split: dev
    prompt: An ice-sliding puzzle. The curling stone keeps going until it hits a rock, and has to stop exactly on the target.
    requirements:
      An arrow key slides the stone until something stops it: 3
      Rocks stand on a grid of ice: 2
      A target is marked and stopping on it finishes the level: 3
      Moves or the level number are shown: 1
  - id: merge-evolution
    prompt: 2048 with animals instead of numbers, from amoeba up to whale.
    requirements:
      Arrow keys slide all tiles on a four by four grid: 3
      Two equal animals merge into the next one: 3
      A new tile appears after each move: 2
      Tiles show animals: 2
      A score is shown: 1
  - id: logic-gates
    prompt: >-
      A circuit board with input switches on the left, a bulb on the right and empty sockets in between. Put AND, OR and
      NOT chips in the sockets so that the circuit matches a truth table shown at the side. Live wires glow, and I can
      flip the switches to try it out.
    requirements:
      Gates can be placed into sockets: 3
      Clicking a switch toggles it: 2
      Wires and the bulb show their state according to the gates: 3
      A target truth table is shown: 2
  - id: candy-rope
    prompt: A bone hangs from ropes above a dog. Swipe to cut the ropes in the right order so that it swings through the stars and into his mouth.
    requirements:
      A bone hangs from visible ropes: 2
      Dragging across a rope cuts it: 3
      The bone swings and falls under gravity: 3
      Stars are collected by the bone: 1
      The dog receives the bone to finish: 1
  - id: suitcase
    prompt: >-
      Pack a suitcase. The holiday things are awkward shapes made of squares (a snorkel, boots, a hair dryer) and lie
      around the case. Drag them in and press R to rotate the one being held. Everything has to fit, with no overlap.
    requirements:
      Differently shaped items lie beside a suitcase grid: 2
      Items can be dragged and snap to the grid: 3
      R rotates the held item: 2
      An overlapping placement is refused or flagged: 2
  - id: mobile-balance
    prompt: >-
      Hang numbered weights on the pegs of a seesaw to make it level. It should really tilt according to weight times
      distance, and show the total for each side so that pupils can see why.
    requirements:
      Numbered weights can be put on pegs along a beam: 3
      The beam tilts toward the side with the greater moment: 3
      Each side's total is shown: 2
      Balancing the beam is recognised: 1
  - id: firefly-lamps
    split: dev
    prompt: Lights Out on a five by five grid of firefly jars, with a move counter and a reset button.
    requirements:
      A five by five grid shows lit and unlit jars: 2
      A click toggles a jar and its four neighbours: 3
      Moves are counted: 1
      A reset button restores the puzzle: 1
  - id: rule-blocks
    prompt: >-
      A block-pushing puzzle in which the rules are words lying on the board, like WALL IS SOLID and KEY IS GOAL. Push a
      word out of its sentence and the rule stops being true; line up a new sentence and it starts. List the rules in
      force at the side.
    requirements:
      Word tiles and objects share a grid: 2
      The player pushes word tiles: 2
      Breaking or forming a sentence changes how objects behave: 3
      The rules in force are listed and kept up to date: 2
  - id: map-colours
    prompt: Colour a map of made-up countries with four colours so that no two neighbours match.
    requirements:
      A map is divided into irregular regions: 3
      One of four colours can be chosen: 2
      Clicking a region fills it: 3
      Neighbours of the same colour are flagged: 2
  - id: river-crossing
    prompt: >-
      The old riddle of the farmer, the wolf, the goat and the cabbage, as a picture book. Click a passenger to put it in
      the boat and click the boat to row across. If somebody gets eaten, show who ate whom and let me try again.
    requirements:
      A river with two banks shows the farmer, wolf, goat, cabbage and boat: 2
      A click loads or unloads one passenger: 3
      The boat crosses with its load: 3
      Leaving a bad pair alone shows who ate whom: 2
  - id: one-stroke-mower
    prompt: Mow every square of the lawn without ever driving over grass you have already cut.
    requirements:
      A mower moves cell by cell on a lawn with obstacles: 2
      Visited cells look mown: 3
      Mown cells cannot be entered again: 3
      The remaining grass or completion is shown: 1
      A stuck player can restart: 1
  - id: attic-escape
    prompt: |-
      A point-and-click escape room in grandmother's attic. There are four walls to look at, with arrows at the sides
      of the screen to turn between them, and an inventory along the bottom.

      The trapdoor has a padlock with three digits. One digit is on a painting too dusty to read until you use the
      feather duster on it. One is inside a music box whose crank is under the rug. The last is the hour on a stopped
      clock.

      Clicking anything gives a line of description, even if it is useless. A hint button nudges me toward the next
      step.
    requirements:
      Arrows turn between different views of an attic: 3
      Clicking an item puts it in an inventory bar: 3
      An inventory item can be used on something in the room: 2
      A padlock accepts a three-digit code: 2
      Clicked objects are described in text: 1
      A hint button gives a hint: 1
  - id: fossil-pairs
    split: dev
    prompt: A memory game with sixteen fossil cards. Name the fossil when I find a pair.
    requirements:
      Sixteen cards start face down: 2
      Clicking turns a card over: 3
      Two different cards turn back and a pair stays: 3
      A matched fossil is named: 2
  - id: rolling-die
    prompt: >-
      Roll a die across a board one square at a time, tipping over as a real one would. Numbered squares can only be
      entered if that number ends up on top. Show which faces are on the four sides so that I can plan.
    requirements:
      Arrow keys move a die across a grid: 2
      The top face changes as a real die's would: 3
      Numbered squares admit only a matching top face: 3
      The side faces are displayed: 2
  - id: element-mixer
    prompt: Start with earth, air, fire and water, and drag things onto each other to discover twenty more.
    requirements:
      The four starting elements are offered: 2
      Dropping one element on another can make a new one: 3
      Discoveries join the list and can be used again: 3
      A counter shows the number discovered: 1
  - id: wedding-seats
    prompt: >-
      Seat eight wedding guests at two round tables. Hovering over a guest shows their demands: Aunt Vera won't sit by
      the band, the twins must be apart, Tom wants to be next to Priya, and so on. Seated guests smile or scowl according
      to whether they are getting their way. Everybody has to smile.
    requirements:
      Two round tables have seats, and eight named guests wait: 2
      Guests can be put in seats and moved: 3
      A guest's demands can be read: 2
      Faces show whether the demands are met: 3
  - id: parcel-factory
    prompt: |-
      Sorting Office is a small automation puzzle.

      The board is a grid of ten by seven. On its left edge are one or two chutes that drop parcels, and on its right
      edge are vans, each painted the colour of the parcels that it wants. Some cells hold pillars and cannot be built
      on.

      Under the board is a toolbar with four parts and an eraser. A belt carries a parcel one cell in the direction of
      its arrow. A sorter sends parcels of one colour to its left and lets the rest go straight on. A painter recolours
      whatever passes through. A crossing lets two belts pass over each other. Click a part to choose it, press R to
      turn it, and click a cell to build. A faint preview of the part should follow the mouse. Each part has a price,
      and the total spent is shown beside the level's par.

      Nothing moves while you are building. Press Play and parcels come out of the chutes, one a second, gliding
      smoothly along the belts. Stop clears the parcels away and goes back to building with the layout untouched. There
      is also a button for triple speed.

      Each van shows how many parcels it has out of the five that it needs. If a parcel falls off the end of a belt or
      goes into the wrong van, the run pauses and that cell is circled in red with a few words on what went wrong.

      There are five levels. The first needs only belts, and has one sentence of instructions. The second brings in the
      sorter, the third the painter, the fourth the crossing, and the fifth needs all of them. Finishing at or under par
      earns a gold stamp on the level list.
    requirements:
      A grid has chutes on the left and coloured vans on the right: 2
      A part chosen from a toolbar is built by clicking a cell: 3
      R turns the part, and its direction is visible: 2
      Play sends parcels along the belts: 3
      Stop returns to building and keeps the layout: 2
      Vans count parcels toward five: 1
      The cost is shown beside a par: 1
      A lost parcel is marked and explained: 1
      A preview follows the mouse: 1
  - id: flood-garden
    prompt: Flood-fill puzzle. Pick colours to grow your patch from the top left corner until the whole flower bed is one colour, in 22 picks or fewer.
    requirements:
      A grid is filled with several colours: 2
      Picking a colour recolours the patch at the top left: 3
      The patch absorbs neighbours of the picked colour: 3
      Picks are counted against 22: 1
