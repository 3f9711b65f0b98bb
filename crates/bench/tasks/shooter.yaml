version: 1
written_by: model
genre: shooter
tasks:
  - id: picnic-ants
    split: dev
    prompt: Defend a picnic from ants with a water pistol, seen from above.
    requirements:
      The view is from above, with a picnic on the ground: 2
      The player aims and squirts water: 3
      Ants advance from the edges and are removed by hits: 3
      Ants that get through cause a visible loss: 2
  - id: one-arrow
    prompt: Top-down archer with exactly one arrow. After every shot you have to walk over and pick it up while the skeletons close in.
    requirements:
      The archer moves in all directions and fires an arrow: 2
      The arrow stays where it lands, and no second shot is possible until it is picked up: 3
      The screen shows whether the arrow is held: 1
      Skeletons chase the player and die when hit: 3
  - id: frozen-time
    prompt: >-
      A minimalist top-down gunfight in a white office where time only moves when I move. Enemies are red, bullets are
      slow enough to see and leave trails, and one hit kills anybody, me included.
    requirements:
      Enemies and bullets stop or nearly stop while the player stands still: 3
      The player moves and shoots from a top-down view: 2
      Red enemies fire bullets with visible trails: 2
      One hit kills: 1
      The room is white with obstacles: 1
  - id: broadside
    prompt: >-
      Sail a pirate sloop among islands. A and D turn the ship, and its speed depends on its angle to the wind, which is
      shown by a compass arrow. Cannons only fire sideways: Q for port, E for starboard, each with its own reload. Sink
      three navy ships.
    requirements:
      The ship turns and sails along its heading among islands: 2
      A wind arrow is shown and speed depends on the heading: 2
      Q and E fire from opposite sides of the ship: 3
      Each side shows its reload: 1
      Enemy ships sail, fire and can be sunk: 3
  - id: ricochet-tanks
    prompt: Toy tanks in a wooden-block maze. Shells bounce off walls twice and can kill whoever fired them.
    requirements:
      The player drives a tank in a maze seen from above: 2
      Shells bounce off walls: 3
      Enemy tanks move and fire: 2
      A shell can destroy its own tank: 1
      The walls look like wooden blocks: 1
  - id: lighthouse-keeper
    prompt: >-
      You are a lighthouse in the middle of a dark sea and your weapon is the beam, which follows the mouse. Ghost ships
      burn away if you hold the light on them. Fishing boats need the light too: they only steer toward the harbour
      while lit. The lamp overheats if you keep the button down to focus it for too long.
    requirements:
      A beam from a central lighthouse follows the mouse over a dark sea: 3
      Ghost ships approach and are destroyed by sustained light: 3
      Fishing boats head for a harbour while lit: 2
      Holding the button narrows the beam and fills a heat gauge: 2
  - id: white-cell
    split: dev
    prompt: >-
      A white blood cell survives for two minutes in a vein. It fires antibodies at the nearest germ by itself, so I
      only move. Dead germs drop proteins, and each time the bar fills I pick one of three upgrades.
    requirements:
      The player only moves, and fires automatically at germs: 3
      Germs swarm in from all sides: 2
      Drops fill an experience bar: 2
      A full bar offers a choice of three upgrades: 3
      A survival timer is shown: 1
  - id: polarity-moth
    prompt: >-
      Vertical bullet-hell with a moth that switches between a sun form and a moon form. Bullets of your own colour are
      absorbed and charge a screen-clearing blast; the other colour kills you.
    requirements:
      Enemies come from the top and fire dense patterns in two colours: 3
      A key switches the moth's colour: 3
      Matching bullets are absorbed and fill a meter: 2
      A full meter can clear the screen: 1
      The moth shoots upward: 1
  - id: paint-war
    prompt: Paintball from above where the floor is the score. Cover more of it than the computer does in sixty seconds.
    requirements:
      The player's shots leave lasting colour on the floor: 3
      A computer rival moves and paints in another colour: 3
      Each side's coverage is shown: 2
      A sixty-second countdown decides the winner: 1
  - id: fire-crew
    prompt: >-
      A firefighter in a burning flat, top-down. Fire spreads from tile to tile. The hose sprays toward the mouse and
      empties a tank that you refill at the bathtub. Find the two cats and carry them out to the stairwell.
    requirements:
      Fire spreads to neighbouring floor over time: 3
      Water sprayed toward the mouse puts fire out: 3
      A water gauge drains and refills at a bathtub: 2
      Cats can be picked up and taken to an exit: 2
  - id: wrecking-ball
    prompt: A spaceship with no guns, only a wrecking ball on a chain. Swing it into the enemies by flying in circles.
    requirements:
      A ball is tied to the ship by a visible chain: 2
      The ball swings with momentum as the ship moves: 3
      The ball destroys enemies: 3
      Enemies pursue and hurt the ship: 1
      The ship fires nothing: 1
  - id: night-convoy
    prompt: |-
      NIGHT CONVOY - one-page pitch

      Three supply trucks have to cross a desert valley before dawn. The player flies the helicopter that escorts them.
      The view is from directly above, and the whole picture is in shades of night-vision green.

      The trucks drive by themselves along a winding road, nose to tail, and the camera follows the helicopter. Each
      truck has a small health bar. They stop when a roadblock is in the way and wait until it is destroyed. A strip
      along the top of the screen shows how far along the route the convoy has come.

      WASD flies, with some drift, and the rotor should visibly spin. The mouse aims a crosshair. Holding the button
      fires the chain gun, which has no limit on ammunition but sprays more widely the longer it is held. Space fires
      a rocket with a large blast. There are only six rockets, and the blast damages trucks too.

      There are three threats. Jeeps race in from the dunes and shoot at the trucks. Mortar pits stay where they are
      and lob shells, and a shrinking circle on the ground gives two seconds' warning of where each will land. Missile
      crews ignore the trucks and fire homing missiles at the helicopter; F drops flares, which draw missiles away and
      take eight seconds to recharge.

      Threats that are off the screen are shown as arrows at its edge, so that the player is never surprised unfairly.

      The driver of the first truck talks over the radio, in a line of text at the bottom: a warning when an ambush
      starts, a complaint when hit, thanks when a roadblock is cleared.

      The mission is won if any truck reaches the fort, with one star for each that does. It is lost if all three burn
      or the helicopter goes down.
    requirements:
      A helicopter is flown from above in a night-vision green picture: 2
      Three trucks with health bars follow a road by themselves: 3
      The gun fires toward a mouse crosshair: 3
      Space fires one of six counted rockets with a blast: 2
      Jeeps attack the trucks: 2
      Mortar strikes are announced by circles on the ground: 1
      A strip shows the convoy's progress: 1
      Arrows at the edge point to threats off the screen: 1
      Radio messages appear as text: 1
  - id: scarecrow-shift
    split: dev
    prompt: A scarecrow throws pumpkins at waves of crows in a cornfield. WASD to move, mouse to aim, and a giant crow on wave five.
    requirements:
      The scarecrow moves with WASD in a field seen from above: 2
      Pumpkins fly toward the mouse: 3
      Crows attack and are defeated by pumpkins: 3
      The wave number is shown and advances: 2
  - id: ammo-is-health
    prompt: You are a slime who shoots pieces of itself. Every shot makes you smaller and faster, and you eat the splats to grow back.
    requirements:
      Firing visibly shrinks the slime: 3
      Shots leave splats that restore size when touched: 3
      A smaller slime moves faster: 1
      Enemies attack and can be shot: 2
  - id: mirror-knight
    prompt: >-
      The knight cannot attack. She has a polished shield that turns to face the mouse, and the wizards round the edge of
      the arena have to be beaten with their own reflected fireballs. Raising the shield at the last instant sends the
      fireball back twice as fast.
    requirements:
      A shield turns about the knight to face the mouse: 3
      Wizards fire at the knight: 2
      Fireballs bounce off the shield: 3
      Reflected fireballs defeat wizards: 2
      The knight has no attack of her own: 1
  - id: sub-hunt
    prompt: >-
      Submarine duel on a round sonar display. Enemy subs are invisible except for the blips that the rotating sweep
      leaves behind. Torpedoes are slow, so you have to lead your target. An active ping shows everything for a moment
      and also tells them where you are.
    requirements:
      The play area is a round sonar screen with a rotating sweep: 3
      Enemies show only as fading blips: 3
      The player steers and fires slow torpedoes: 2
      A key sends a ping that reveals all enemies: 2
  - id: duckling-squad
    prompt: A mother duck leads a line of ducklings around a pond. Each duckling she rescues joins the tail and spits seeds at the pike.
    requirements:
      Ducklings follow the duck in a line: 3
      Touching a stray duckling lengthens the line: 2
      Ducklings shoot at enemies by themselves: 3
      Pike swim in and attack: 2
  - id: prime-blaster
    prompt: >-
      For my year 7 maths class: numbered rocks drift toward a turret in the centre. Keys 2, 3, 5 and 7 choose the
      ammunition and a click fires it. If the rock is divisible by the shot, its number is divided and it shrinks, and at
      1 it vanishes. A wrong shot bounces off. Show the last division as an equation.
    requirements:
      Rocks with numbers drift toward a central turret: 2
      Number keys choose a prime and the choice is shown: 2
      A dividing shot replaces the number with the quotient: 3
      A shot that does not divide leaves the number as it was: 2
      The last division is shown as an equation: 1
  - id: crypt-rooms
    split: dev
    prompt: >-
      A witch clears a crypt room by room. The doors lock until every monster in the room is dead. Bats charge, cultists
      shoot, and chests hold a spread shot or an extra heart.
    requirements:
      The witch moves and shoots in a walled room seen from above: 3
      Doors stay shut until the room is cleared: 3
      One kind of enemy charges and another shoots: 2
      Chests give an upgrade: 1
      Health is shown as hearts: 1
  - id: vacuum-ghosts
    prompt: Hold the button to suck furniture into your vacuum cleaner, and let go to fire it at the poltergeists.
    requirements:
      Holding the button pulls nearby objects toward the player: 3
      Releasing launches what was sucked up: 3
      Launched furniture defeats ghosts: 2
      The scene is a furnished room seen from above: 1
  - id: wildlife-camera
    prompt: >-
      A shooter with no violence: you drive a jeep round a savanna, seen from above, and shoot photographs. A viewfinder
      rectangle follows the mouse. Animals run away if the jeep comes close or moves fast. Each picture is scored for how
      well centred the animal is, there are twelve frames on the roll, and a checklist shows the species still missing.
    requirements:
      A jeep is driven across a savanna with several species: 2
      A viewfinder follows the mouse and a click takes a scored picture: 3
      Animals flee from the jeep: 2
      The remaining frames count down from twelve: 1
      A checklist marks the species photographed: 2
  - id: shrinking-window
    prompt: The arena's four walls keep closing in. Shooting a wall pushes it back, but that is a shot you didn't fire at the enemies.
    requirements:
      The arena's walls move inward over time: 3
      A shot that hits a wall pushes it outward: 3
      Enemies chase the player and can be shot: 2
      A score or survival time is shown: 1
  - id: scrap-ship
    prompt: >-
      Start as a bare cockpit in space. Destroyed enemies leave guns, armour plates and thrusters floating about, and
      whatever you bump into sticks to your ship at the spot where it touched and starts working, pointing whichever
      way it happened to point. Parts get shot off one at a time.
    requirements:
      The player flies and shoots in space: 2
      Destroyed enemies leave floating parts: 2
      Parts attach where they touch and move with the ship: 3
      Attached guns fire: 2
      Hits knock parts off: 1
  - id: snowball-yard
    prompt: |-
      Two players on one keyboard have a snowball fight in a schoolyard, seen from above. One uses WASD and F, the
      other the arrow keys and L.

      Tapping the action key throws in the direction you last walked. Holding it while standing still scoops up more
      snow, and you can carry three balls. Snow forts give cover but crumble after a few hits. Everyone leaves
      footprints.

      A teacher walks across the yard now and then, and whoever hits her loses a point. First to five hits wins.
    requirements:
      Two children are moved independently with WASD and the arrows: 3
      F and L throw snowballs: 3
      Carried snowballs are shown and can be replenished: 2
      Forts block snowballs and wear down: 2
      Both scores are shown: 1
      Walking leaves footprints: 1
  - id: biplane-dawn
    split: dev
    prompt: A vertically scrolling biplane shooter over farmland, with enemy formations, power-ups and a zeppelin at the end.
    requirements:
      Farmland scrolls down beneath a biplane: 2
      The plane moves and fires upward: 3
      Enemy planes arrive in formations and can be shot down: 3
      Power-ups change the weapon: 2
  - id: sumo-blasters
    prompt: Bullets do no damage, they only shove. Knock the other three robots off a round ice platform that crumbles at the edge.
    requirements:
      Four robots stand on a round platform: 2
      Shots push robots back: 3
      A robot that leaves the platform is out: 3
      The platform shrinks over time: 1
      Rivals move and shoot by themselves: 2
  - id: body-hopper
    prompt: >-
      You are a parasite in a space station and can only live five seconds without a host. Leap at a guard to take over
      his body and his weapon: pistol, shotgun or flamethrower. Hosts decay, so keep hopping. The one you leave
      explodes.
    requirements:
      The parasite can take control of a guard: 3
      A possessed guard fires that guard's own weapon: 3
      A timer or bar runs down with and without a host: 2
      An abandoned host explodes: 1
      Other guards attack the player: 1
  - id: circle-the-sprites
    prompt: A comet leaves a glowing trail, and closing a loop with it destroys every enemy inside. More enemies in one loop means a bigger multiplier.
    requirements:
      The moving comet leaves a visible trail: 2
      Crossing the trail closes a loop that destroys the enemies within: 3
      Enemies roam and are harmful to touch: 2
      The score shows a bonus for several at once: 1
  - id: kitchen-colossus
    prompt: |-
      I'd like a single boss fight, done properly, rather than lots of levels. Top-down, on a kitchen counter. The
      player is a pea with a pea-shooter. The boss is a stand mixer that takes up about a quarter of the screen.

      Controls: WASD to move, mouse to aim, hold the button to fire. Shift is a dodge roll that covers a short distance,
      can't be hurt during it, and has a one second cooldown shown as a ring around the pea. The pea has five hit
      points.

      Before the fight, show the boss's name, "MIXMASTER 3000", on a banner. Its health bar runs along the bottom and
      is notched into thirds.

      Speed 1 (first third): it flings rings of batter blobs with a gap in each ring. Blobs that reach the edge of the
      counter leave sticky puddles that halve your speed.

      Speed 2: it lowers the whisk and charges across the counter in a straight line. A red stripe shows the path a
      moment before. If it hits the toaster at the side it is stunned for three seconds and takes double damage.

      Speed 3: a cloud of flour hides everything except a circle around the pea, while it sprays a spiral of sprinkles.

      A dial on the mixer should show which speed it is on. It flashes white when hit, and small damage numbers pop
      out. Sugar cubes are scattered about as cover, and both sides can destroy them.

      When I die, tell me what percentage of its health was left and let me retry with one key press, straight into
      the fight. When I win, give me a grade from S to C by time and hits taken.
    requirements:
      A small pea fights one large mixer on a counter: 2
      The pea moves with WASD and fires toward the mouse: 3
      Shift makes a dodge roll with a visible cooldown: 2
      A boss health bar in thirds falls with hits: 3
      The boss fires rings of blobs with a gap: 3
      The boss's name appears on a banner: 1
      Hits show damage numbers: 1
      Sugar cubes block shots and can be destroyed: 1
      Defeat shows the boss's remaining percentage and offers a retry: 1
  - id: orbit-gunner
    prompt: >-
      My satellite can only slide around a circular orbit, firing outward at meteors. The planet's gravity bends both the
      meteors and my shots. Each impact wipes out part of the population, shown in billions.
    requirements:
      The satellite moves only along a circle around a planet: 3
      It fires outward and destroys meteors: 3
      Meteors or shots follow curved paths: 2
      Impacts lower a displayed population: 2
