version: 1
written_by: model
genre: strategy
tasks:
  - id: sandcastle-siege
    split: dev
    prompt: Tower defence on a beach. Crabs march along a path to my sandcastle, and I buy and upgrade three kinds of tower with seashells.
    requirements:
      Crabs follow a path toward a sandcastle in waves: 3
      Three kinds of tower can be bought and placed: 3
      Towers attack crabs in range: 2
      Seashells are spent and earned: 1
      A tower can be upgraded: 1
  - id: lemonade-week
    prompt: Run a lemonade stand for seven days. Check the forecast, buy supplies, set a price and see who comes.
    requirements:
      A weather forecast is shown for the day: 2
      Supplies can be bought with limited cash: 3
      The price can be changed: 2
      Running the day reports sales and changes the cash: 3
      The day is counted out of seven: 1
  - id: spore-galaxy
    prompt: >-
      Real-time conquest between mushroom colonies. Each colony that someone owns shows a number that keeps growing. Drag
      from one of mine to any other to send half of its spores, which fly across as a swarm. Grey colonies are neutral,
      and the purple computer player is expanding too.
    requirements:
      Colonies show their owner by colour and their strength by number: 2
      Owned colonies grow over time: 2
      Dragging sends half the spores as a moving swarm: 3
      A colony changes owner when it is overwhelmed: 3
      The computer sends swarms of its own: 2
  - id: reversi-frogs
    prompt: Reversi against the computer, with frogs and toads for pieces and the legal moves marked.
    requirements:
      An eight by eight board starts with four pieces in the middle: 2
      Legal moves are marked: 2
      A move flips the enclosed pieces: 3
      The computer replies with a legal move: 3
      Both counts are shown: 1
  - id: metro-lines
    prompt: >-
      Draw underground lines between stations shaped like circles, squares and triangles. Passengers appear as small
      shapes and want any station of that shape. Trains shuttle along the lines by themselves. New stations keep opening,
      I have only three lines, and one overcrowded station ends the game. Clean, like a tube map.
    requirements:
      Stations of different shapes gather small passenger shapes: 2
      Dragging between stations makes a coloured line: 3
      Trains run along lines and deliver passengers: 3
      New stations appear over time: 1
      Overcrowding is signalled: 1
  - id: royal-swipe
    prompt: >-
      I am the mayor of a small town. People come to me one at a time with a request, and I answer yes or no with the
      right and left arrows. Each answer moves four meters: budget, nature, business and mood. If any of them empties or
      overflows I am thrown out, with a reason. Count the weeks that I last.
    requirements:
      One character at a time presents a request: 2
      Left and right give different answers and bring the next request: 3
      Four labelled meters change with the answers: 3
      A meter at its limit ends the game with a reason: 2
      Weeks are counted: 1
  - id: chef-deck
    split: dev
    prompt: >-
      A deck-building duel between a chef and a food critic. Three energy a turn, a hand of five cards that attack or
      block, and I can see what the critic is about to do. After a win I add one of three new cards.
    requirements:
      A hand of five cards shows costs and effects: 2
      Playing a card spends energy and deals damage or blocks: 3
      The critic's next action is shown: 2
      Ending the turn lets the critic act and deals a new hand: 3
      Both sides' health is shown: 1
  - id: hill-artillery
    prompt: Two catapults on random hills take turns, setting angle and power, with wind. Shots leave craters.
    requirements:
      Two catapults stand on hilly terrain: 2
      Angle and power can be adjusted and are shown: 3
      A shot flies in an arc: 2
      The wind is shown: 1
      Impacts remove terrain: 3
      The sides take turns: 2
  - id: hex-meadow
    prompt: >-
      A calm tile-laying game on hexagons. I get one tile at a time (forest, lake, field or village) and put it next to
      those already down. Forests score for forests beside them, fields for lakes, and villages for variety. Preview the
      points before I click. Thirty tiles, then a final score.
    requirements:
      The board is made of hexagons: 2
      The next tile is shown and a click places it beside existing ones: 3
      Points depend on the neighbours: 3
      Hovering previews the points: 2
      The remaining tiles are counted: 1
  - id: fleet-hunt
    prompt: Battleships against the computer.
    requirements:
      The player's grid and the enemy's grid are both shown: 2
      The player's ships are visible and the enemy's are hidden: 2
      Clicking an enemy cell marks a hit or a miss: 3
      The computer fires back: 3
      A sunk ship is announced or marked: 1
  - id: airport-paths
    prompt: >-
      Air traffic control. Planes and helicopters wander in from the edges and I draw their flight paths with the mouse,
      planes to the runway and helicopters to the pad. Warn me when two get close. One collision and it's over.
    requirements:
      Two kinds of aircraft enter an airfield with a runway and a pad: 2
      Dragging from an aircraft draws a path that it follows: 3
      An aircraft led to the right place lands and scores: 3
      Aircraft that are close show a warning: 1
      A collision ends the game: 1
  - id: winter-hold
    prompt: |-
      WINTERHOLD: a turn-based survival game about a village, played entirely with the mouse.

      The village has twelve turns, one for each month from March to February, to get ready for winter and live through
      it. The middle of the screen is a picture of the village, which changes with the season: green in spring, gold in
      autumn, white from December. Buildings appear in the picture when they are built.

      Across the top are the month and the stores: people, food, wood and morale. Beside each store, show what it will
      gain or lose this month under the present plan, in green or red, so that the player can see a shortage coming.

      The village starts with ten people. A panel on the left has plus and minus buttons to share them among four jobs,
      and shows how many are idle. Farmers bring in food, doubled at harvest in September and none in winter. Hunters
      bring less, but all year. Woodcutters bring wood. Builders work on whatever has been ordered. Everybody eats one
      food a month, and in winter each also burns one wood.

      A panel on the right offers buildings, with their cost in wood and in builder-months. A granary stops a tenth of
      the food from rotting each month. A smokehouse makes hunters better. A hall raises morale. A palisade keeps wolves
      out. Those that cannot be afforded are greyed out.

      Pressing End Month applies the plan and often brings an event with two choices, each with its consequences
      spelled out: refugees at the gate, a pedlar, blight in the barley, wolf tracks. Write at least eight. The last few
      things that happened are kept in a chronicle at the bottom.

      When food or wood runs short, people die and morale drops. At zero morale the rest leave and the game is lost.
      Reaching March with six people or more is a win.
    requirements:
      The month, people, food, wood and morale are shown: 2
      Plus and minus buttons share people among four jobs: 3
      Projected gains and losses follow the plan: 2
      End Month advances the month and changes the stores: 3
      Buildings can be ordered and show their cost: 2
      Events offer two choices with stated consequences: 2
      A picture of the village changes with the season: 2
      A chronicle lists recent happenings: 1
  - id: fridge-lanes
    split: dev
    prompt: Mould creeps along five shelves of a fridge. Place lemons that shoot, cheese that blocks and milk that makes the money to pay for them.
    requirements:
      Mould advances along five horizontal lanes: 3
      Defenders are chosen and placed in lane cells at a cost: 3
      Lemons shoot along their lane: 2
      Milk produces currency: 2
      Cheese holds mould up: 1
  - id: mech-forecast
    prompt: >-
      Tactics on an 8x8 grid, with three mechs against giant beetles. The beetles show which squares they will hit next
      turn. Each mech moves and then attacks, and attacks push the target back one square, so the trick is to shove
      beetles until they miss the houses or hit each other. Survive five turns.
    requirements:
      An eight by eight grid holds three mechs, beetles and houses: 2
      Selecting a mech shows where it can go, and a click moves it: 3
      The squares that beetles will attack are marked: 3
      An attack pushes its target: 2
      Ending the turn carries out the marked attacks: 2
  - id: ant-trails
    prompt: You can't order the ants about, only paint scent trails that fade. Lead them to food and away from the spider, and the nest grows.
    requirements:
      Many ants wander out from a nest by themselves: 2
      Dragging paints a trail that fades: 3
      Ants tend to follow trails: 3
      Food carried home raises a count or the population: 2
      A spider kills ants: 1
  - id: spice-route
    prompt: >-
      Trade pepper, silk and tea between five ports on an old sea chart. Prices differ from port to port and drift, the
      hold takes twenty crates, and each voyage costs days. Pay off a debt of 2,000 within sixty days.
    requirements:
      A chart shows five ports and where the ship is: 2
      Three goods can be bought and sold at listed prices: 3
      Sailing to another port uses days and changes the prices: 3
      Cargo is shown against a limit of twenty: 1
      Cash, debt and days are shown: 2
  - id: seed-pits
    prompt: Mancala (Kalah rules) on a wooden board against the computer, with the seeds sown one at a time so I can follow.
    requirements:
      The board has two rows of six pits and two stores, with seeds: 2
      Clicking a pit sows its seeds round the board: 3
      Sowing is animated one pit at a time: 1
      The computer takes its turns: 3
      Ending in one's own store gives another turn: 1
  - id: pet-draft
    prompt: >-
      An auto-battler with toys. In the shop I spend ten coins on toys with attack and health, reroll the offer and
      arrange a team of up to five. Then the team fights a rival's with no input from me, front toy against front toy.
      Buying a duplicate levels a toy up. Get five wins before three losses.
    requirements:
      A shop offers toys with attack and health for coins: 3
      Bought toys join a team of up to five: 2
      A reroll changes the offer: 1
      The battle plays by itself between the front toys: 3
      Wins and losses are shown: 1
  - id: firewall-maze
    split: dev
    prompt: >-
      Tower defence with no fixed road: viruses take the shortest way across an open circuit board, and my towers are the
      walls of the maze. Show their current route, and don't let me block it completely.
    requirements:
      Towers can be placed on an open grid: 2
      The route is drawn and changes as towers are placed: 3
      Viruses follow the route and are shot: 3
      A placement that would seal the way is refused: 2
  - id: power-grid
    prompt: >-
      Keep a town's lights on for three days. A graph shows demand rising and falling, solar follows the sun, and wind
      comes and goes. I control a gas plant's slider and whether a battery charges or discharges. Too little power blacks
      out houses, and gas adds to a carbon total that is my score.
    requirements:
      A live graph shows demand and supply: 3
      Time of day advances and solar output follows it: 2
      A control changes the gas plant's output: 3
      A battery can be charged and discharged: 2
      Houses go dark in a shortage: 2
      A carbon total is shown: 1
  - id: dice-borders
    prompt: A quick Risk-like on a map of about twenty territories, with dice battles and two computer opponents.
    requirements:
      A map of territories shows three owners and army sizes: 3
      The player picks a territory and attacks a neighbour: 3
      Dice results are shown and decide the battle: 2
      Ending the turn lets the opponents move: 2
      Reinforcements arrive each turn: 1
  - id: tug-of-ages
    prompt: >-
      Two castles face each other across one side-view lane. Gold trickles in and I spend it on spearmen, archers and
      riders, who march and fight by themselves. Spears beat riders, riders beat archers, archers beat spears.
    requirements:
      Two castles with health stand at the ends of a lane: 2
      Buttons buy three kinds of unit with gold that accrues: 3
      Units march and fight by themselves: 3
      The enemy sends units too: 2
      Archers attack from a distance: 1
  - id: outbreak-doctor
    prompt: >-
      A fever spreads through a network of forty people joined by lines. Each turn I may vaccinate two of them, and then
      the fever jumps along some of the links. When it can spread no further, tell me what share I saved.
    requirements:
      People are drawn as a network of linked nodes: 2
      Sick, healthy and vaccinated people look different: 2
      Clicking vaccinates, at most two a turn: 3
      The fever spreads along links between turns: 3
      The end reports the share saved: 1
  - id: dungeon-landlord
    prompt: |-
      Reverse dungeon crawler: I am the dungeon. In the building phase I dig corridors out of solid rock, starting from
      the entrance, choose where my treasure goes, and spend gold on spike traps, slimes and mimics.

      When I press Open, a party of three adventurers walks in and heads for the treasure, each with a health bar. The
      rogue disarms the first trap that she meets and the cleric heals the others. Fallen heroes drop gold for the next
      night's building.

      Last five nights without losing the treasure.
    requirements:
      Clicking rock digs corridors: 3
      Traps and monsters can be bought and placed: 3
      A button sends in three adventurers who walk toward the treasure: 3
      Traps and monsters lower their health bars: 2
      Gold and the night's number are shown: 1
  - id: bakery-idle
    split: dev
    prompt: An idle game about a bakery. Click to bake, hire helpers who bake for you, and prices go up each time.
    requirements:
      Clicking bakes and raises a total: 3
      Helpers can be bought when affordable: 3
      Helpers raise the total with no input, and the rate is shown: 2
      A helper's price rises after each purchase: 2
  - id: pocket-city
    prompt: >-
      A tiny city builder on a 12 by 12 grid. Lay roads and zone for homes, shops and factories. Zones only develop next to
      a road, homes dislike factories, and three demand bars tell me what is wanted. Taxes come in monthly. Reach 500
      people.
    requirements:
      A toolbar places roads and three kinds of zone on a grid: 3
      Zones beside a road grow buildings over time: 3
      Three demand bars are shown: 2
      Money is spent on building and gained from taxes: 2
      The population is shown: 1
  - id: nested-noughts
    prompt: Ultimate tic-tac-toe for two people at one screen. Highlight the small board that the next move has to go in.
    requirements:
      Nine small boards form one large board: 3
      Clicks place X and O in turn: 2
      The cell played decides the next board, which is highlighted: 3
      A move outside that board is refused: 2
      A won small board is marked: 1
  - id: auction-house
    prompt: >-
      Bid against three computer collectors for eight paintings. I get only a rough estimate of each one's worth, and can
      pay an expert for a better one. The rivals have personalities and say things as they raise or drop out. After the
      hammer the true value is revealed, and some are fakes. The richest at the end wins.
    requirements:
      A painting is shown with an estimate and the current bid: 2
      The player can raise or pass: 3
      Three rivals bid and make remarks: 3
      Paying an expert narrows the estimate: 1
      The true value is revealed after the sale: 2
  - id: beaver-rts
    prompt: |-
      A very small real-time strategy game, beavers against otters, on one map about twice the size of the screen with a
      river down the middle and two fords.

      I start with a lodge and three workers. Dragging a box selects units, which get a ring under them. Since I play on
      a laptop with no right button, a plain click on the ground sends the selected units there, a click on a tree sets
      workers to gnawing it, and a click on an enemy attacks it. Escape clears the selection. The arrow keys scroll the
      map.

      Workers carry logs back to the lodge and return to the tree without being told again, and trees run out. Wood is
      the only resource. It is shown at the top with my population and its limit.

      Selecting the lodge shows a button to train a worker, for 20 wood, with a progress bar. A selected worker can
      build a den, which raises the population limit by four, or a drill yard, which trains two kinds of fighter:
      tail-slappers, who are tough and fight up close, and mud-slingers, who are frail and throw from a distance.
      Fighters attack any enemy that comes near. Units should walk round water and trees and not all stand on the same
      spot. Anything that is damaged shows a health bar.

      The map is dark until one of my units has been there. A minimap in a corner shows what has been explored, with
      dots for units and a rectangle for the view.

      The otters have a holt on the far bank. They send a small raid after a minute and a larger one every minute after
      that, with a warning on the screen each time. I win by destroying the holt and lose if the lodge falls.
    requirements:
      A lodge and three workers start on a map with trees: 2
      Dragging a box selects units and marks them: 3
      Selected units go where the player clicks: 3
      Workers gather from trees and the wood total rises: 3
      The lodge trains a worker for wood: 2
      A worker can put up a building: 2
      Unexplored ground is dark: 1
      A minimap shows the view and the units: 1
      The arrow keys scroll the map: 1
  - id: district-lines
    prompt: >-
      A civics lesson on gerrymandering. A five by five town has 10 orange voters and 15 teal. Drag to divide it into five
      connected districts of five, and try to make orange win the council anyway. Show who leads each district.
    requirements:
      A five by five grid shows 10 orange and 15 teal voters: 2
      Dragging groups cells into outlined districts: 3
      A district must be five connected cells: 2
      Each district's winner and the seat totals are shown: 3
