version: 1
written_by: model
genre: platformer
tasks:
  - id: chimney-sweep
    split: dev
    prompt: A chimney sweep runs across rooftops, brushing soot off chimneys and dodging pigeons.
    requirements:
      The player is a sweep who runs and jumps under gravity: 3
      The level is a row of rooftops with gaps between them: 2
      A sooty chimney becomes clean when the player brushes it: 3
      Pigeons move about and hurt or hinder on contact: 2
  - id: magnet-boots
    prompt: A platformer with no jump button. Pressing space flips gravity, so you walk on the ceiling to get past spikes.
    requirements:
      Space reverses gravity and the player falls to the opposite surface: 3
      The player can walk along both floor and ceiling: 3
      There is no ordinary jump: 1
      Spikes kill or reset the player: 2
  - id: tongue-swing
    prompt: >-
      You are a chameleon in a rainforest canopy. Click a branch to stick your tongue to it and swing like a pendulum;
      let go to fly off with your momentum. Snap up flies on the way. The river below is full of caimans.
    requirements:
      Clicking attaches a visible tongue between the chameleon and a branch: 3
      The attached chameleon swings in an arc: 3
      Letting go launches the chameleon onward: 2
      Flies can be collected and are counted: 1
      Falling into the river with caimans ends the attempt: 1
  - id: melting-snowman
    prompt: >-
      A snowman has to cross town in April. He shrinks in the sunshine and stops melting in the shade of awnings. Snow
      piles make him big again. Some drainpipes are so narrow that he has to melt on purpose to fit through.
    requirements:
      The player is a snowman who runs and jumps through a town: 2
      The snowman visibly shrinks in sunlit areas: 3
      Shaded areas are drawn and stop the melting: 2
      Snow piles restore his size: 2
      A narrow passage admits only a small snowman: 2
  - id: pogo-postman
    prompt: Postman on a pogo stick. He never stops bouncing, you only lean left and right. Get letters into the mailboxes.
    requirements:
      The postman bounces continuously with no input: 3
      Left and right tilt him and steer the next bounce: 3
      Reaching a mailbox delivers a letter: 2
      The screen shows deliveries made or remaining: 1
  - id: echo-ledge
    prompt: >-
      Puzzle platformer about cooperating with your past self. Each attempt lasts ten seconds, and then time rewinds and
      a translucent copy of you repeats exactly what you did. Copies can hold down pressure plates and you can stand on
      their heads. Reach the door using as few copies as you can.
    requirements:
      A visible ten-second timer rewinds the player to the start: 2
      A translucent copy replays the previous attempt: 3
      A pressure plate opens something while it is stood on: 2
      The player can stand on a copy: 2
      The number of copies used is shown: 1
  - id: lava-library
    split: dev
    prompt: >-
      The library is flooding with ink. Climb the bookshelves upward as the ink rises, with the camera following you.
      Some books slide out of the shelf and back in. Show how many metres I have climbed.
    requirements:
      The player jumps upward between bookshelf platforms: 3
      Dark ink rises from below and is deadly: 3
      The view scrolls vertically with the player: 2
      Some book platforms slide in and out: 2
      Height is shown in metres: 1
  - id: bat-sonar
    prompt: A side-view cave that is pitch black. Each time the blind mole lands from a jump, a ripple of sound shows the walls for a moment.
    requirements:
      The cave is invisible most of the time: 3
      Landing sends out a ripple that reveals nearby terrain: 3
      Revealed terrain fades back to black: 2
      A mole walks and jumps on solid ground: 2
  - id: chalk-bridges
    prompt: >-
      A stick figure on a blackboard walks to the right by itself and cannot jump. The player draws chalk lines with the
      mouse to make ramps and bridges for it. There is only so much chalk, shown as a stick that gets shorter. Get the
      figure to the drawn house.
    requirements:
      The scene looks like white chalk on a blackboard: 1
      The figure walks without being steered: 2
      Dragging the mouse draws a line: 3
      The figure walks on drawn lines: 3
      A chalk supply visibly shrinks with drawing: 2
      A house marks the goal: 1
  - id: two-tone
    prompt: Red and blue platforms, and only one colour is solid at a time. Every jump swaps which.
    requirements:
      There are red platforms and blue platforms: 2
      The solid colour looks different from the intangible one: 2
      Each jump swaps the solid colour: 3
      The player falls through the intangible colour: 3
  - id: unicycle-waiter
    prompt: >-
      I want a silly balancing game. A waiter on a unicycle carries a stack of five plates over a hilly restaurant
      terrace, seen from the side. Accelerating or braking too hard makes the stack lean, and plates slide off and
      smash. The tip at the table depends on how many plates are left.
    requirements:
      A waiter on a unicycle moves left and right over uneven ground: 2
      A stack of plates is drawn above him and leans with acceleration: 3
      Plates fall off when the stack leans too far: 3
      Reaching the table pays a tip based on the remaining plates: 2
  - id: clockwork-tower
    prompt: |-
      Title: The Last Winding

      You play Pim, a wind-up tin soldier inside a stopped clock tower. The look is brass and dark walnut, with large
      gears turning slowly in the background. It is a side-view platformer with three floors: the Pendulum Pit, the
      Gear Gallery and the Bell Loft. Show the name of the floor when it begins.

      Pim runs on a spring. A gauge at the top of the screen shows its tension, which drains slowly while he walks and
      by a chunk for every jump. Standing still costs nothing. When it is empty he topples over and goes back to the
      last winding post. Winding posts are big keys sticking out of the wall: stand by one and hold E to rewind, and it
      becomes the checkpoint.

      The Pendulum Pit is about timing. Its platforms hang from rods and swing from side to side, carrying Pim along.
      The Gear Gallery has toothed wheels that act as conveyor belts, and steam vents that blow him upward for free,
      which is the way to save tension. In the Bell Loft, hammers strike at a steady beat and flatten anything under
      them.

      Rust mites crawl along the platforms on every floor. They cannot be killed. Touching one does not end the game
      but takes a quarter of the spring, and Pim flashes for a second.

      Each floor hides three ruby bearings, and the count is always on screen. They are optional. The game ends when
      Pim pulls the bell rope at the top: the clock's hands begin to move, and a final screen gives the time taken and
      the rubies found.

      Arrow keys or A and D to walk, space to jump, E to wind. Put these on the title screen.
    requirements:
      A tin soldier runs and jumps in a brass clockwork setting with background gears: 2
      A tension gauge drains with walking and jumping but not at rest: 3
      Holding E at a winding post refills the gauge: 3
      An empty gauge sends Pim back to a checkpoint: 2
      Platforms swing like pendulums and carry the player: 2
      Rust mites crawl on platforms and cost tension on contact: 2
      Rubies can be collected and their count is on screen: 1
      The floor's name is shown when it begins: 1
      The title screen lists the controls: 1
  - id: skate-delivery
    split: dev
    prompt: An endless skateboard run down a seaside promenade. Ollie over benches, grind on rails for points, and it keeps getting faster.
    requirements:
      The skater moves forward automatically along a promenade: 2
      A key makes the skater jump over benches: 3
      Landing on a rail grinds along it and scores: 3
      Hitting an obstacle ends the run: 1
      The speed rises over time: 1
  - id: recoil-rabbit
    prompt: >-
      The rabbit has no legs, only a shotgun. Aim with the mouse and fire to be thrown the opposite way. You have two
      shells in the air and reload when you touch the ground. Reach the carrot.
    requirements:
      The gun points at the mouse: 2
      Firing pushes the rabbit away from the aim: 3
      Only two shots can be fired before landing, and the shells are shown: 2
      The rabbit cannot walk: 1
      A carrot is the goal of a level with platforms: 2
  - id: spider-walls
    prompt: A little spider that walks on floors, walls and ceilings alike, and can drop on a thread. Wrap up three moths in a garden shed.
    requirements:
      The spider clings to and moves along walls and ceilings: 3
      The spider can lower itself on a visible thread: 3
      Three moths can be caught: 2
      The setting reads as the inside of a shed: 1
  - id: sibling-swap
    prompt: >-
      Two characters, one player. Tab switches between a tall ox who can push boulders but barely jumps, and a small
      wren who double jumps but cannot push anything. The wren can ride on the ox. Both have to be on the exit mat to
      finish a level. Make it obvious which one I am controlling.
    requirements:
      An ox and a wren are both in the level: 2
      Tab switches control and a marker shows the active one: 3
      Only the ox pushes boulders: 2
      Only the wren double jumps: 2
      The level ends only when both are at the exit: 2
  - id: downwell-diver
    prompt: Fall down an endless well with an umbrella. Open it to drift slowly, close it to plunge through rotten planks.
    requirements:
      The player descends a vertically scrolling well: 3
      An open umbrella is drawn and slows the fall: 3
      Falling fast with it closed breaks planks: 2
      Depth or score is shown: 1
  - id: typewriter-hop
    prompt: >-
      A platformer for typing practice. Every platform has a short word written on it, and typing that word makes the
      kangaroo leap there. Letters that I have typed correctly change colour. The screen scrolls slowly, and if I fall
      behind its left edge I lose. Show words per minute.
    requirements:
      Platforms are labelled with words: 2
      Typing a word makes the kangaroo leap to its platform: 3
      Typed letters are highlighted: 2
      The view scrolls by itself and being left behind loses: 2
      Words per minute are shown: 1
  - id: moon-miner
    split: dev
    prompt: >-
      An astronaut with a jetpack in low-gravity moon caves. Fuel burns while flying and refills on the ground. Gather
      five helium crystals, avoid the drifting security drones, and go back to the lander.
    requirements:
      Holding a key flies the astronaut upward against weak gravity: 3
      A fuel gauge drains in flight and refills on the ground: 3
      Crystals are collected toward a total of five: 2
      Moving drones are harmful: 1
      A lander is the place to return to: 1
  - id: tiny-planets
    prompt: Run all the way around tiny round planets, each with its own gravity, and jump from one to the next to collect stars.
    requirements:
      Several round planets are on screen: 2
      The player walks around a planet's surface, feet toward its centre: 3
      A jump can carry the player into another planet's pull: 3
      Stars are collected and counted: 1
  - id: museum-heist
    prompt: >-
      Side-on stealth in a three-storey museum at night. Guards pace each floor with torches whose beams you can see.
      Use ladders to change floor, and press down in front of a statue to pose as one, which fools the guards. Steal
      the painting on the top floor and get back out of the front door. If a beam catches you moving, an alarm goes off
      and you start again.
    requirements:
      A building of three floors is joined by climbable ladders: 2
      Guards patrol with visible torch beams: 3
      Being seen raises an alarm and restarts: 2
      Pressing down by a statue hides the thief: 3
      A painting can be taken from the top floor: 1
  - id: charge-jump-goat
    prompt: A goat climbs a mountain with charged jumps only. Hold to charge, release to leap, no steering in the air, and no checkpoints.
    requirements:
      Holding the jump key visibly builds a charge: 3
      A longer charge gives a bigger leap: 3
      Direction cannot be changed in the air: 2
      The level goes upward and a missed jump drops the goat to lower ledges: 2
  - id: salmon-run
    prompt: >-
      You are a salmon going upriver, in side view. In the water you swim freely in any direction against a current;
      out of it you are just a falling fish. Build up speed to leap the waterfalls, and mind the bears swiping from
      the rocks.
    requirements:
      The salmon swims in all directions under water: 3
      Above the surface it follows a falling arc: 3
      A current pushes it downstream: 1
      Waterfalls separate pools at different heights: 2
      Bears threaten the salmon: 1
  - id: paper-samurai
    prompt: |-
      A side-scrolling action game in the style of an ink painting: off-white paper, black brush shapes, and red used
      only for the hero's scarf and for hits.

      The samurai runs, jumps, slashes with J and parries with K. Spearmen wind up for half a second before they
      thrust, and show it clearly. A parry in that moment staggers them. Archers stand on high ledges, and a slash
      sends an arrow back the way it came. The hero has three hit points, drawn as red seals in a corner.

      At the end of the bamboo grove waits a general with a health bar of his own.
    requirements:
      The palette is paper and black ink with red accents: 2
      J makes a visible slash that defeats enemies: 3
      K parries and staggers an attacker: 2
      Spearmen show a wind-up before attacking: 2
      Archers shoot arrows that can be slashed back: 2
      Three hit points are shown as red marks: 1
  - id: penguin-slide
    split: dev
    prompt: Penguin on slippery ice floes, collecting fish and stomping on crabs. Three levels.
    requirements:
      A penguin runs and jumps between ice platforms: 3
      The penguin keeps sliding after the key is released: 2
      Fish are collected and counted: 2
      Landing on a crab defeats it: 2
      The current level is indicated: 1
  - id: beanstalk-gardener
    prompt: >-
      The gardener's jump is too low for any of the cliffs. She carries three seeds: plant one in a patch of soil and it
      grows into a beanstalk that she can climb. Pull it up to get the seed back. Mushroom spores planted on stone
      become trampolines instead.
    requirements:
      Planting on soil grows a beanstalk: 3
      The gardener climbs beanstalks: 3
      The seed count is shown, and pulling a plant up returns one: 2
      Planting on stone makes a bouncy mushroom: 2
  - id: train-roof
    prompt: A western chase along the top of a moving train. Jump between carriages, duck under bridges, and reach the engine before the timer runs out.
    requirements:
      The player runs on carriage roofs with gaps between them: 3
      The desert scrolls past so that the train seems to move: 2
      Low bridges approach and must be ducked: 3
      A countdown is shown: 1
  - id: portal-janitor
    prompt: >-
      A janitor in a laboratory has a gun that puts a green doorway on a wall with a left click and a purple one with
      the Q key, both aimed with the mouse. Walking into one brings him out of the other with the same speed. Use it to
      get a mop bucket onto a switch in a room that he could not cross by jumping.
    requirements:
      The janitor walks and jumps in a side-view laboratory: 1
      Two doorways of different colours can be placed on walls: 3
      Entering one doorway brings him out of the other: 3
      A bucket can be moved: 2
      A switch reacts to the bucket: 1
  - id: tide-pool-crab
    prompt: |-
      Design notes for "Borrowed Homes", a small exploration platformer for children aged six to nine.

      The hero is a hermit crab who has lost her shell. The world is one connected rock pool, several screens wide, in
      soft pastel colours. There should be no way to die and no timer. If a gull or an urchin touches her, she is
      bumped backward with a comic wobble and that is all.

      Scattered about are pieces of beach litter that she can wear as a home, one at a time. Walk up to one and press
      the down arrow to swap, leaving the old one on the ground where she can come back for it. What she is wearing
      must be drawn on her back, and named in a corner of the screen in large letters.

      - The bottle cap is light. With it she jumps twice as high.
      - The thimble is heavy. With it she sinks to the bottom of deep water and can walk there; with anything else she
        floats.
      - The cocktail umbrella lets her glide when jump is held.
      - The light bulb lights up the dark cave on the far right.

      The tide comes in and goes out about every twenty seconds, so the water level of the whole pool rises and falls,
      and floating is a way to reach high ledges.

      Four friends are hiding in the pool: a starfish, a shrimp, a snail and a goby. Each needs a different home to
      reach. When she finds one, it says a short thank-you in a speech bubble, and its grey outline at the top of the
      screen fills with colour. When all four are found they bring her a real spiral shell, and the game ends with a
      party.

      Many of the players cannot read well yet, so keep the text short and use arrows to point at things.
    requirements:
      A crab walks and jumps in a pastel rock pool wider than the screen: 2
      Pressing down swaps the worn object, which is drawn on her back: 3
      The worn object is named on screen: 1
      At least one object visibly changes how she moves: 3
      The water level rises and falls over time: 3
      She floats in water: 1
      Four friend outlines at the top show who has been found: 2
      Hazards push her back and never kill: 1
  - id: beat-blocks
    prompt: A neon platformer in which the floor appears and disappears on the beat, with a metronome on screen to help you time your jumps.
    requirements:
      The player runs and jumps between platforms: 2
      Platforms vanish and return at a regular beat: 3
      A visual metronome shows the beat: 2
      Bright neon shapes stand on a dark background: 1
