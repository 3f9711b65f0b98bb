version: 1
written_by: model
genre: arcade
tasks:
  - id: stained-glass
    split: dev
    prompt: Breakout where the bricks are a stained-glass window and some of them drop a multiball.
    requirements:
      A paddle moves along the bottom and returns a ball: 3
      The ball breaks bricks: 3
      The bricks form a colourful window pattern: 1
      A falling pickup adds balls: 2
      Missing the last ball costs a life: 1
  - id: four-way-pong
    prompt: Pong for four, with a paddle on every side. I take the bottom and the computer plays the other three.
    requirements:
      There is a paddle on each of the four sides: 3
      The player moves the bottom paddle: 2
      The other three follow the ball by themselves: 2
      The ball bounces off paddles: 3
      Each side has a score or lives: 1
  - id: hedgehog-road
    prompt: >-
      Help a hedgehog hop across four lanes of traffic and then a canal, riding on barges and lily pads, to fill the five
      burrows at the top. Three lives, and a timer bar for each crossing.
    requirements:
      The hedgehog hops one step for each key press: 2
      Lanes of vehicles move in both directions and kill on contact: 3
      Floating things carry the hedgehog, and water kills: 3
      Five burrows wait at the top: 1
      Lives and a timer bar are shown: 1
  - id: haunted-pinball
    prompt: >-
      A pinball table with a haunted house theme: a plunger that I pull back by holding space, two flippers on the left
      and right arrows, three skull bumpers, and the letters B-O-O to light up for a bonus. Three balls a game.
    requirements:
      Holding and releasing space launches a ball: 2
      Two flippers swing on their keys and hit the ball: 3
      The ball falls under gravity and bounces off scoring bumpers: 3
      The letters B, O and O can be lit: 1
      The score and the balls left are shown: 1
  - id: vector-rocks
    prompt: Asteroids, in white vector lines on black.
    requirements:
      The ship rotates and thrusts with inertia: 3
      Shots split large rocks into smaller ones: 3
      Objects wrap round the screen's edges: 2
      Everything is drawn in white outline on black: 1
      Score and lives are shown: 1
  - id: supermarket-maze
    prompt: >-
      A maze chase in a supermarket after closing. A mouse eats the crumbs in every aisle while four cleaning robots hunt
      it, each a different colour and with a different way of chasing. A coffee bean turns the tables for a few seconds.
      A tunnel joins the left and right sides.
    requirements:
      The mouse moves through a maze and eats crumbs for points: 3
      Four differently coloured robots roam the maze and catch the mouse: 3
      A coffee bean makes the robots visibly vulnerable: 2
      A tunnel wraps from one side to the other: 1
      The walls look like shop shelves: 1
  - id: dachshund
    split: dev
    prompt: Snake, but it's a dachshund that gets longer with every sausage.
    requirements:
      The dog moves continuously and turns with the keys: 3
      Eating a sausage lengthens it: 3
      Hitting itself or a wall ends the game: 2
      It looks like a dog, with a head and a tail: 1
      A score is shown: 1
  - id: mars-lander
    prompt: >-
      Land a probe on jagged Martian terrain with limited fuel. Rotate and thrust, with read-outs for altitude and both
      speeds that turn green when they are safe. Narrower pads are worth more.
    requirements:
      The probe falls under gravity, rotates, and thrusts with a visible flame: 3
      Jagged terrain has flat pads marked with their worth: 2
      Fuel falls with thrust: 2
      Altitude and speeds are shown, coloured by safety: 2
      A hard landing is a crash: 2
  - id: city-shield
    prompt: Missile Command with fireworks. Click to burst a rocket in the sky and catch the falling hailstones before they smash six greenhouses.
    requirements:
      A click sends a rocket to that point: 3
      The rocket bursts into a growing blast that destroys hail: 3
      Hail falls toward six greenhouses: 2
      A greenhouse that is hit is visibly broken: 2
  - id: paper-plane
    prompt: One button. Keep a paper plane in the air through the gaps between stacks of office binders.
    requirements:
      The plane sinks and one button lifts it: 3
      Pairs of stacks with a gap scroll toward it: 3
      Passing a gap adds a point: 2
      A collision ends the run and allows a retry: 2
  - id: light-cycles
    prompt: >-
      Light cycles against two computer riders on a glowing grid. Everyone leaves a solid wall behind, and the last one
      riding takes the round. Shift gives a short boost. Best of five.
    requirements:
      Three riders move constantly and turn at right angles: 3
      Each leaves a lasting wall in its own colour: 3
      Hitting a wall removes a rider: 2
      Shift speeds the player up: 1
      Rounds won are shown: 1
  - id: diner-rush
    prompt: |-
      Make an arcade game that could have stood in a pizza parlour in 1983. It is called SODA JERK.

      There are four long counters, one above the other, each with a soda tap at its right-hand end and a door at its
      left. The player is the server, who stands by the taps. Up and down jump from one counter to the next, wrapping
      round from the top to the bottom.

      Thirsty customers come in through the doors and shuffle along the counters toward the taps. Hold space to fill a
      glass, which should visibly fill, and release it to send the glass sliding down the counter. A glass that is not
      full is not sent. The first customer that it meets catches it and is pushed back toward the door. If that takes
      them out of the door, they are gone. If not, they drink, slide the empty glass back, and come on again.

      There are three ways to lose a life: a customer reaches the tap, a full glass slides off the far end with nobody to
      catch it, or an empty glass comes back while the server is at another counter. Each gets its own short message, so
      that the player knows what went wrong. Three lives.

      Scoring: 50 for a customer served, 100 for catching an empty. Now and then a customer leaves a coin, and the
      server can run along the counter with the left arrow to fetch it for 500.

      A round ends when the shop is empty, and the next has more and faster customers.

      It should look the part: chunky pixels, a black background, a few loud colours, and SCORE and HI-SCORE in capitals
      across the top. The title screen blinks PRESS SPACE. After game over, a good score lets you enter three initials
      for a table of the best five.
    requirements:
      Four counters have taps at the right, and the server moves between them: 3
      Customers advance along the counters from the left: 3
      Holding space fills a glass and releasing slides it: 3
      A customer who catches a glass is pushed back: 2
      Empty glasses slide back to be caught: 1
      A lost life is explained by a message: 1
      SCORE and HI-SCORE run across the top: 1
      The look is chunky and bright on black: 1
      The title screen says PRESS SPACE: 1
  - id: jelly-invaders
    split: dev
    prompt: Space Invaders under the sea, with rows of jellyfish, a crab for a cannon and coral shields that wear away.
    requirements:
      Rows of jellyfish march sideways and step down together: 3
      A crab moves along the bottom and shoots upward: 3
      Jellyfish fire back: 1
      Coral shields erode when hit: 2
      A score is shown: 1
  - id: land-grab
    prompt: >-
      Like Qix. I run along the border of a field and cut lines into it to fence off land, while a bull charges about
      inside. If it touches a fence that I haven't finished, I lose a life. Claim 75 percent to win.
    requirements:
      The player moves on the border and draws a line into the field: 3
      A finished line fills in the enclosed part: 3
      A bull bounces about the unclaimed part: 2
      The claimed percentage is shown: 2
  - id: crane-stack
    prompt: Drop swinging floors from a crane to build a skyscraper. Whatever overhangs is sliced off, so the tower gets thinner.
    requirements:
      A floor moves from side to side until it is dropped: 3
      The overhang is cut off and the next floor is narrower: 3
      A complete miss ends the game: 1
      The height is counted and the view follows the top: 2
  - id: bubble-cannon
    prompt: >-
      A bubble shooter with balls of wool. A kitten at the bottom aims with the mouse, with a dotted guide that shows the
      bounce off the walls. Three or more of a colour pop, anything left hanging falls, and the ceiling comes down every
      eight shots.
    requirements:
      Coloured balls hang in a staggered grid: 2
      A fired ball sticks where it meets the others: 3
      Groups of three or more of a colour are removed: 3
      A dotted guide follows the aim: 2
      The ball to be fired is shown: 1
  - id: slot-racer
    prompt: >-
      A single-screen racing game like Super Sprint. The whole twisty track is visible from above, three rivals race me
      for three laps, grass slows you down and oil makes you spin. Show my lap and position.
    requirements:
      A whole closed track is visible: 2
      The car accelerates and steers by rotating: 3
      Three rivals drive round the track: 3
      Grass slows the car: 1
      Lap and position are shown: 2
  - id: drum-lanes
    prompt: A rhythm game with four lanes on D, F, J and K, with Perfect, Good and Miss, and a combo counter.
    requirements:
      Notes travel down four lanes toward a hit line: 3
      D, F, J and K each visibly trigger their lane: 2
      Timing is rated Perfect, Good or Miss: 3
      A combo count grows with hits and resets on a miss: 2
  - id: gnome-bonk
    split: dev
    prompt: Whack-a-mole with garden gnomes, thirty seconds, and don't hit the hedgehog.
    requirements:
      Gnomes pop out of holes for a short while: 3
      Clicking a gnome scores: 3
      A hedgehog sometimes appears and costs something if hit: 2
      A thirty-second countdown ends the game: 2
  - id: pyramid-hop
    prompt: >-
      Hop diagonally around an isometric pyramid of cubes, changing the colour of each top that you land on, until all
      match. Balls bounce down from the summit, and jumping off the side is fatal.
    requirements:
      A pyramid of cubes is drawn isometrically: 3
      Keys hop the character diagonally between cubes: 3
      A landed-on top changes colour: 3
      Balls descend the pyramid and are harmful: 2
  - id: bomb-cellar
    prompt: >-
      Bomberman in a wine cellar, against three rats. Bombs go off after two seconds in a cross that stone pillars stop
      and barrels don't survive. Some barrels hide a longer blast or an extra bomb.
    requirements:
      The player walks a grid of pillars and barrels: 2
      A placed bomb explodes after a delay in a cross: 3
      Blasts destroy barrels and stop at pillars: 3
      Rats wander and can be blown up: 2
      Barrels sometimes leave power-ups: 1
  - id: fruit-chef
    prompt: Vegetables are tossed in the air and I slice them with mouse swipes. Slicing a boot ends the game.
    requirements:
      Vegetables fly up and fall in arcs: 2
      A drag leaves a blade trail: 1
      A swiped vegetable splits in two and scores: 3
      Boots appear and slicing one ends the game: 2
  - id: sunset-highway
    prompt: >-
      An OutRun-style driving game, with a fake 3D road that curves toward a synthwave sunset. Palm trees rush past,
      there is traffic to overtake, and checkpoints add seconds to the clock.
    requirements:
      The road is drawn in perspective toward a horizon and curves: 3
      The car steers and accelerates, and its speed is shown: 2
      Roadside palms grow as they approach: 2
      Other cars are on the road: 2
      A countdown is shown: 1
      The sky is a synthwave sunset: 1
  - id: village-games
    prompt: |-
      A button-mashing sports day with three events in a row, against a computer rival.

      First the sack race: alternate the left and right arrows to build speed, and pressing the same one twice makes
      you fall over. Then welly throwing: mash for a run-up, hold space to raise the angle and release it before the
      line. Last, the tug of war.

      Each event starts with a card that explains its keys and a 3-2-1 countdown. A scoreboard between events adds up
      the points, and there's a podium at the end.
    requirements:
      A card explains the event, followed by a countdown: 2
      Alternating the arrows speeds the racer up: 3
      Repeating a key makes the racer fall: 1
      A rival competes alongside: 2
      A scoreboard follows the event: 2
      A throwing event with an angle comes second: 2
  - id: egg-catcher
    split: dev
    prompt: Catch the eggs that hens drop from the rafters in a basket. Golden ones are worth five, and three broken eggs end it.
    requirements:
      Eggs fall from hens at the top: 2
      The basket moves sideways and catching scores: 3
      Golden eggs appear and are worth five: 2
      Missed eggs are counted and three end the game: 2
  - id: ostrich-joust
    prompt: >-
      Knights on flying geese, as in Joust. Tap to flap, the screen wraps at the sides, and when two riders collide the
      higher one wins. The loser turns into an egg that hatches again unless you grab it.
    requirements:
      Each tap flaps the goose upward against gravity: 3
      Enemy riders fly among ledges: 2
      The higher rider wins a collision: 3
      A beaten enemy leaves an egg to collect: 2
      The sides wrap: 1
  - id: boulder-mine
    prompt: Dig through dirt for diamonds, Boulder Dash style. Rocks fall when you dig out what is under them, and roll off each other.
    requirements:
      Moving through dirt clears it: 3
      Unsupported rocks fall: 3
      Diamonds are collected toward a quota: 2
      A falling rock kills the miner: 1
      Rocks roll off other rocks: 1
  - id: air-hockey
    prompt: Air hockey with the mouse, first to seven. The puck should go faster when I hit it harder.
    requirements:
      A mallet follows the mouse within its own half: 3
      The puck glides and bounces off mallets and walls: 3
      A computer mallet defends the other goal: 2
      Goals are counted for both sides: 2
  - id: tunnel-web
    prompt: |-
      I miss Tempest and would like something in its spirit, called WELL.

      The playfield is a tube seen end-on: a large outer rim, a small copy of the same shape in the distance at the
      centre, and sixteen lanes joining the two. Draw it all in thin glowing lines on black, with no filled shapes and no
      pictures. The first level is a circle, the second a square, the third a star, each in another colour.

      The player is a yellow claw that sits on the rim and moves from lane to lane with the left and right arrows, all
      the way round. The lane that it is on is highlighted along its whole length. Space fires down that lane, and shots
      get smaller as they go into the distance.

      Enemies start tiny at the centre and grow as they climb a lane. Red bow-ties change lane now and then, and if one
      gets to the rim it crawls along it toward the player. Purple diamonds are slow, and split into two bow-ties when
      shot. Green spirals stay deep and leave a spike growing up their lane, which shots wear down. Destroyed enemies
      burst into line fragments.

      Once a level, Z sets off the superzapper, which flashes the tube and kills everything in it. Show whether it is
      still available.

      When a level's enemies are gone, the claw dives down the tube to the next, with the tube rushing past, and has to
      be in a lane with no spike.

      Score goes at the top left with the spare lives under it as little claws, and the level number at the top right.
      Three lives, and another at every 10,000 points. Remember the best score between visits.
    requirements:
      A tube of lanes is drawn in perspective with glowing lines on black: 3
      A yellow claw moves round the rim from lane to lane: 3
      The claw's lane is highlighted: 1
      Shots travel down the lane and destroy enemies: 3
      Enemies grow as they climb from the centre: 3
      There is more than one kind of enemy: 1
      Z clears the tube once, and its availability is shown: 2
      Score, lives and level are shown: 1
  - id: gold-claw
    prompt: >-
      A claw swings back and forth under a fishing boat. Press down to shoot it out; it grabs the first thing it touches
      and reels it in, slowly if it is heavy. Treasure chests pay well and old anchors don't. Make $600 in a minute.
    requirements:
      The claw swings like a pendulum: 2
      Down extends it along its line and it comes back: 3
      It drags back the first object touched, which adds money: 3
      Heavy things come up more slowly: 1
      Money, the goal and the time are shown: 2
