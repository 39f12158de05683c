"""Which words call for which icon. A row is: icon | words. A phrase beats a single word."""

WEAPONS = """
fist | unarmed, fist, punch, kick, slam, gauntlet
brass-knuckles | knuckles, knuckleduster
fangs | bite, fang, teeth, jaws, maw, beak
insect-jaws | mandible, pincer
claw-slashes | claw, talon, paw, nails
bull-horns | horn, tusk, antler, gore
scorpion-tail | sting, stinger, tail
spiked-tentacle | tentacle, tendril
wood-club | club, cudgel, trunk, branch
baseball-bat | bat
baton | baton, truncheon, cosh, nightstick, prod
crowbar | crowbar, tyre iron, pry bar, poker, pipe
monkey-wrench | spanner, wrench
bo | staff, quarterstaff, stick, pole, cane, crook
wizard-staff | wand, rod, sceptre
flanged-mace | mace, flail, morningstar
warhammer | hammer, warhammer, maul, mallet, sledgehammer
battle-axe | axe, battleaxe, greataxe
fire-axe | fire axe, hand axe, hatchet, tomahawk
war-pick | pick, pickaxe, mattock
spade | spade, shovel
halberd | pole arm, polearm, halberd, glaive, billhook
spear-hook | spear, javelin, lance, pike, harpoon, boathook
trident | trident, pitchfork
scythe | scythe, sickle
broadsword | sword, longsword, broadsword, shortsword, blade
two-handed-sword | two-handed sword, greatsword, claymore
katana | katana, sabre, cutlass, scimitar, machete
stiletto | rapier, sword cane, foil, stiletto, hatpin
energy-sword | vibro-blade, energy blade, plasma blade, laser sword, cutter
plain-dagger | dagger, dirk, athame
bowie-knife | knife, penknife, bayonet, shiv
scalpel | scalpel, razor
meat-cleaver | cleaver
chainsaw | chainsaw, saw
stake-hammer | stake
umbrella | umbrella
wok | pan, skillet
round-shield | shield, buckler
whip | whip, lash, chain, lasso
chakram | disc, chakram
boomerang | boomerang
shuriken | shuriken, throwing star
dart | dart, blowpipe, needler, dart gun
grapple | grapnel, grapnel gun, grappling hook
sling | sling, slingshot, catapult
high-shot | bow, longbow, shortbow
crossbow | crossbow, arbalest, stake thrower, spear gun
revolver | revolver, six-shooter, derringer
pistol-gun | pistol, handgun, sidearm, gun
lee-enfield | rifle, carbine
sawed-off-shotgun | shotgun, scattergun, fowling piece
mp5 | machine gun, submachine gun, smg
blunderbuss | blunderbuss
musket | musket
ray-gun | ray gun, raygun, blaster, laser, stunner, taser, stun gun
laser-blast | beam, ray, spinal lance, spinal gun, array
flame | flamethrower, flamer, torch, breath
grenade | grenade, bomb, charge
sentry-gun | turret, cannon, autocannon, railgun
missile-swarm | battery, missile, rocket, torpedo, launcher
"""

POWERS = """
flame | fire, flame, ember, burn, blaze, heat, fireball, inferno, scorch, pyrokinesis, plasma
snowflake-2 | ice, frost, cold, chill, freeze, snow, winter, cryo, grave chill, hail, hailstone
focused-lightning | lightning, shock, spark, arc, electric, electricity, current, static, circuit
focused-lightning | chain lightning
lightning-storm | storm, weather, thunder, rain
big-wave | water, wave, tide, sea, swim, river, flood, gills
whirlwind | wind, gale, gust, whirlwind, tornado
lungs | air, breathe, lungs, vacuum, second wind, hold air
fog | fog, mist, smoke, cloud, gas
stone-block | stone, rock, earth, granite, wall
earth-crack | quake, earthquake, tremor, stomp, thunder stamp
thorny-vine | thorn, bramble, vine, briar
sprout | plant, green, tree, leaf, seed, herb, garden
sunbeams | sun, sunlight, dawn, dazzle, radiance, flash, flare
lantern-flame | light, glow, lantern, lamp
candle-light | candle, corpse candle
shadow-grasp | shadow, dark, darkness, gloom
falling-star | star, starlight, meteor, comet
blaster | bolt, blast, beam, ray, laser, missile, energy
bright-explosion | explode, explosion, bomb, detonate, burst, demolition, shatter
radioactive | radiation, radioactive, atomic, nuclear
poison-bottle | poison, venom, toxin, acid, plague, disease, spores
magnet | magnet, magnetic, magnetism, metal
gravitation | gravity, weight, weightless, heavy
feathered-wing | flight, fly, wing, soar, glide, flying
feather | fall, float, hover, levitate, levitation, feather, drift, slow fall
sprint | speed, fast, quick, haste, run, sprint, dash, reflexes, dodge
jump-across | leap, jump, parkour, vault, free running
mountain-climbing | climb, cling, crawl, climbing
teleport | teleport, teleportation, blink, warp
magic-portal | portal, gate, rift, summon, wormhole, fairy roads
invisible | invisible, invisibility, veil, vanish, unseen, phase, phasing, hide, camouflage, stealth
invisible | forgettable
body-swapping | shape, shapeshift, shapeshifting, transform, disguise, glamour, mimic, morph
two-shadows | duplicate, double, clone, copy, decoy, illusion, twin
expand | grow, shrink, size, stretch, giant, elastic, shrinking
muscle-up | strength, strong, mighty, lift, rage, fury, sleeper hold, wrestle
punch-blast | punch, strike, fist, smash, blow, haymaker, slam
on-target | aim, shot, throw, bullseye, arrow, marksman, dead aim
claw-slashes | claw, talon, slash, blade
fangs | bite, fang, teeth, hunger, wolf’s teeth
magic-shield | shield, ward, barrier, protect, protection, force field, deflect, guard
layered-armor | armour, armor, tough, invulnerable, invulnerability, bulletproof, skin, scales
healing | heal, healing, cure, wound, regenerate, regeneration, revive, medic, troll blood, symbiont
heart-beats | heart, heartbeat, pulse, endure, tireless, life, adrenaline, hard to kill
bleeding-heart | blood, drain, bleed, leech
brain | memory, recall, remember, genius, calculate, learn, forget
psychic-waves | mind, psi, psychic, telepathy, thought, mental, empathy, emotion
magic-palm | telekinesis, touch, push, hand, grip, object reading
puppet | control, command, dominate, possess, puppet, obey, hypnosis, hypnotise
drama-masks | charm, persuade, charisma, smile, inspire, calm
screaming | fear, terror, dread, scare, panic, nightmare, dreadful
semi-closed-eye | eye, sight, see, vision, gaze, stare, x-ray, watch
night-vision | night, night vision, darkvision
human-ear | hear, hearing, listen, ear
nose-side | smell, scent, nose, sniff, pheromone
radar-sweep | sense, danger, radar, detect, sonar, scan
crystal-ball | future, foresee, prophecy, omen, premonition, foresight, fortune, scry, jump dreams
compass | seek, find, direction, track, path, north, navigate, way, compass
liar | lie, truth, liar, bluff, true tongue
talk | speech, speak, talk, tongue, whisper, language, translate, message
sound-waves | sound, sonic, shout, scream, voice, roar, howl, echo, shriek, wail
musical-notes | song, sing, music, tune, lullaby
mute | silence, silent, hush, quiet
night-sleep | sleep, dream, slumber, trance, hibernate, cold sleep
hourglass | time, slow, rewind, age, clock
coinflip | luck, lucky, chance, jinx, odds, coin, gold, money, wealth
shaking-hands | contact, friend, ally, favour, bargain, deal, knows a guy
paw-print | beast, animal, familiar, pet
wolf-head | wolf, werewolf
raven | raven, crow, bird
rat | rat, vermin
wasp-sting | swarm, insect, sting, bee
spider-web | web, spider, net, snare
crossed-chains | chain, bind, hold, trap, escape
ghost | ghost, spirit, dead, haunt, soul, séance, astral, poltergeist, sees the dead, ancestral
raise-zombie | undead, zombie, necromancy, grave, undying, corpse, last words
death-skull | death, curse, hex, kill, wither, doom
pentacle | banish, exorcise, demon, ritual, circle, rune, sigil
holy-symbol | holy, bless, blessing, prayer, faith, smite, hallowed
padlock-open | unlock, lock, key, open, door
auto-repair | mend, repair, fix, gadget, tinker, build, invent, bodge
microchip | machine, computer, hack, data, cyber, implant, robot, drone, technology
aerial-signal | radio, signal, broadcast, phone, jam, ghost signal, wrong number
steering-wheel | drive, car, wheel, traffic, pilot, vehicle, green lights
magnifying-glass | clue, deduce, deduction, search, notice
open-book | book, read, reading, lore, know, knowledge
mirror-mirror | mirror, reflect, reflection, true face
meal | eat, food, feast, stomach, meal, sin eater
broadsword | sword, returning blade
high-kick | kick, flying kick
ringed-planet | orbit, orbital, planet
frog | frog, toad
rabbit | hare, rabbit
gecko | gecko, chameleon, lizard
lips | lip, lip reading
id-card | papers, passport, identity
cctv-camera | camera, tape, surveillance
fizzing-flask | chemistry, alchemy, potion, brew
quill-ink | write, writing, ink
ringing-bell | bell, alarm, warning
fairy | fairy, moth
"""

ITEMS = """
skeleton-key | key, keycard
padlock-open | lockpick, lock, padlock
crossed-chains | chain, handcuffs, binders, manacles, snare, strap
rope-coil | rope, cord, cable, wire, tape
lantern-flame | lantern, lamp, oil
candle-light | candle
flashlight | torch, flashlight, flare
flame | match, matches, tinderbox, lighter, fuel, cutting torch, fuel cell
first-aid-kit | medical, medical kit, medical supplies, medkit, first aid, first-aid kit, bandage, trauma bag, surgical kit, medicine, stimulant, patches, dose
fizzing-flask | potion, flask, vial, bottle, jar, elixir, antidote, still, water, wine
poison-bottle | poison, venom
powder-bag | salt, powder, flour, dust, chalk, pellet, herb, spice
meal | ration, food, bread, sweets, protein bar, ration brick
wheat | grain, seed, seed tin, wheat
open-book | book, spellbook, grimoire, diary, notebook, logbook, journal, library, tome, records
scroll-unfurled | scroll, letter, paper, orders, warrant, manifest, deed, file, list, licence, ticket, note
id-card | badge, card, pass, passport, photo, photograph, wristband, tag
treasure-map | map, map case, chart
compass | compass, orrery
quill-ink | ink, quill, pen, clipboard
gem-pendant | amulet, pendant, necklace, ring, locket, circlet, talisman
gems | gem, jewel, diamond, ruby, crystal, gold, silver, treasure, luxuries, gift
holy-symbol | relic, crucifix, cross, holy water, rosary
crystal-ball | crystal ball, orb, tarot deck, spirit board
perspective-dice-six-faces-five | dice, knucklebones, marked cards
mirror-mirror | mirror
magnifying-glass | magnifying glass, spectacles, fingerprint kit, sample case
binoculars | binoculars, telescope, spyglass, goggles
cctv-camera | camera, recorder
walkie-talkie | radio, communicator, phone, pager, earpiece, translator
radar-sweep | scanner, sniffer, sensor, beacon
laptop | laptop, computer, server
microchip | electronics, chip, circuit, battery
toolbox | tool, tool belt, toolkit, tongs, cutter, whetstone, anvil
gears | part, machine, machinery, engine
bright-explosion | charge, explosive, dynamite, bomb
quiver | quiver, arrow, bolt
camping-tent | tent, bedroll, blanket
cloak | cloak, cape, coat, robe, raincoat, surcoat, jacket, shawl, veil, cowl, suit, costume, apron, oilskins, bearskin
boots | boot, sandal, trainers, shoe
gloves | glove, hand wraps
top-hat | hat, cap
visored-helm | helm, helmet
gas-mask | mask, respirator, balaclava
kevlar-vest | vest, armour, harness
space-suit | spacesuit, flight suit
shield | shield
musical-notes | lute, flute, drum, fiddle
horse-head | horse, warhorse, mule
city-car | car, saloon, hearse
stone-block | ore, stone, rock
snowflake-2 | ice
"""
