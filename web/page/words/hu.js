// The page's words in Hungarian, model-written.

const SHIPS = ["anyahajó", "csatahajó", "cirkáló", "tengeralattjáró", "romboló"];
/** @param {number} place */
const named = (place) => `${SHIPS[place] ?? "hajó"} #${place + 1}`;

/** @type {import("./en.js").Words} */
export const hu = {
  miss: "mellé",
  hit: "talált",
  sunk: "süllyedt",
  ship: (number) => `${number}. hajó`,
  firstShip: 1,
  namedShip: named,
  region: (name) => `terület: ${name}`,
  advised: "ajánlott",
  likeliest: "Legvalószínűbb",
  hiddenBoard: "A rejtett tábla",
  chances: "Esélyek, %",
  itsClaim: "A megfejtés",
  move: "Lépés",
  beforeFirst: "Az első lépés előtt",
  speed: "Sebesség",
  transport: {
    first: "Első lépés",
    back: "Vissza",
    play: "Lejátszás",
    pause: "Szünet",
    next: "Tovább",
    last: "Utolsó lépés",
  },
  noBoard: "Nem került elő a válaszokhoz illő tábla.",
  exact: (boards) => `Pontos: ${boards.toLocaleString("hu")} tábla lehetséges.`,
  estimated: (margin) => `Becslés, ±${margin}% pontossággal.`,

  languageName: "Magyar",
  language: "Nyelv",
  close: "Bezárás",
  cancel: "Mégse",
  rules: "Szabályok",
  you: "Te",

  title: "Találd ki, mit rejt a másik",
  pitch:
    "Torpedó és LAP: két játék papírra és ceruzára. Játssz a gép ellen, kérd el a legjobb lövést, és tudd meg, mennyi volt a játékodban a tudás és mennyi a szerencse.",
  modes: {
    play: ["Játék", "Öt ellenfél; az utolsó kiismeri a szokásaidat."],
    daily: ["Napi tábla", "Ma mindenkinek ugyanaz. Hány lövésből fejted meg?"],
    paper: [
      "Segítség papírhoz",
      "Írd be a lövéseidet, és látod az esélyeket meg a legjobb lépést.",
    ],
    watch: ["Lelátó", "Két gép játszik, mellettük az esélyeik."],
  },
  kinds: {
    play: "Játszma",
    daily: "Napi tábla",
    paper: "Papíron",
    watch: "Két gép",
    file: "Fájlból",
  },
  states: { open: "Folytatás", won: "Győzelem", lost: "Vereség" },
  yourGames: "Játszmáid",
  noGames: "Itt lesznek a játszmáid.",
  openFile: "Fájl megnyitása",
  delete: "Törlés",
  deleteGame: "Törlöd ezt a játszmát?",
  cannotUndo: "Ezt nem lehet visszavonni.",
  footnote: "Minden ezen az eszközön marad. A magyar szöveget nyelvi modell írta.",

  games: {
    torpedo: ["Torpedó", "6×6, magyar, gyors"],
    classic: ["Klasszikus", "10×10, öt hajó"],
    russian: ["Orosz", "Tíz hajó, nem érhetnek össze"],
    hasbro: ["Hasbro", "A találat megnevezi a hajót"],
    salvo: ["Sortűz", "Ahány hajó, annyi lövés"],
    popgym: ["POPGym", "A süllyedés titok"],
    lap: ["LAP", "8×8, lengyel, négy terület"],
    "lap:size=6x6": ["Kis LAP", "6×6, kezdésnek jó"],
  },
  whichGame: "Játék",
  rival: "Ellenfél",
  starter: "Első gép",
  second: "Második gép",
  levels: ["Kezdő", "Amatőr", "Erős", "Mester", "Tanuló"],
  aboutLevels: {
    battleship: [
      "Követi a találatait, de gyakran vaktában lő.",
      "Minta szerint keres, és minden hajót elsüllyeszt.",
      "Oda lő, ahol a legtöbb hajó elférne.",
      "Az egész vadászatot megtervezi.",
      "Játszmáról játszmára megjegyzi, hová rejtesz és hogyan lősz.",
    ],
    lap: [
      "Találomra kérdez, és lassan szánja rá magát a megfejtésre.",
      "Rögzített minta szerint járja be a táblát.",
      "Azt az ablakot kérdezi, amelyik a legtöbbet árulja el.",
      "Az egész vadászatot megtervezi.",
      "Játszmáról játszmára megjegyzi, hogyan osztod fel a táblát és hogyan kérdezel.",
    ],
  },
  yourBoard: "A táblád",
  onScreen: ["A képernyőn", "Az oldal válaszol helyetted"],
  onPaper: ["Csak papíron", "Te válaszolsz a gép lövéseire"],
  begin: "Kezdés",
  newSeries: "Új sorozat",
  goOnWithSeries: (won, lost) => `A sorozat folytatása (${won}:${lost})`,

  placeTitle: { battleship: "Rejtsd el a flottádat", lap: "Oszd fel a tábládat" },
  howToPlace: {
    battleship:
      "Húzd végig az ujjad a hajó mezőin, vagy koppints rájuk egyenként. Újabb koppintás törli a mezőt; a tábla alatti hajóra koppintva felveszed az egészet.",
    lap: "Válassz területet, majd húzd végig az ujjad a mezőin, vagy koppints rájuk. Újabb koppintás törli a mezőt.",
  },
  tools: "Eszközök",
  rubber: "Radír",
  randomBoard: "Véletlen tábla",
  clear: "Ürítés",
  boardReady: "Kész a tábla.",
  cellsLeft: (cells) => `Még ${cells} mező van hátra.`,

  against: (name) => `${name} ellen`,
  yourTurn: "Te jössz",
  answerIt: "Válaszolj a gépnek",
  thinking: (name) => `${name} gondolkodik…`,
  shots: (shots) => `${shots} lövés`,
  salvo: (shot, all) => `${shot}. lövés / ${all}`,
  howToShoot: {
    battleship: "Koppints egy mezőre, hogy lőj.",
    lap: "Koppints egy rácspontra: a körülötte lévő négy mezőre kérdezel rá.",
  },
  afloat: (sizes) => `Még úszhat: ${sizes.join(", ") || "egy sem"}`,
  window: "Kérdés",
  hint: "Tipp",
  advice: (next) =>
    next?.pieces ? "A tábla biztos: mondd be a megfejtést." : `Legjobb lövés: ${next?.text}`,
  pencilIn: "Berajzolás",
  claim: "Megfejtés",
  claimThis: "Ez a megfejtésed?",
  claimEnds: "A megfejtéssel véget ér a játszma. Ha jó, nyersz; ha rossz, veszítesz.",
  giveUp: "Feladom",
  giveUpNow: "Feladod a játszmát?",
  givingUp: "Elveszíted, és megnézheted a rejtett táblát.",
  save: "Mentés fájlba",
  answer: "Válasz",
  tapRegions: "Add meg a négy mező területét, bármilyen sorrendben.",
  botShoots: (name, shot) => `${name} lövése: ${shot}. Mi van ott?`,
  botClaims: (name) => `${name} szerint ez a táblád. Igaza van?`,
  right: "Igen",
  wrong: "Nem",
  undoAnswer: "Válaszom visszavonása",

  headline: (won, isAlone) =>
    isAlone ? (won ? "Megfejtetted!" : "Nem sikerült") : won ? "Nyertél!" : "Vesztettél",
  deed: (ending, shots) =>
    ({
      solved: `megfejtve ${shots} lövésből`,
      wrong_claim: `rossz megfejtés ${shots} lövés után`,
      forfeit: `kizárás ${shots} lövés után`,
      resigned: `feladva ${shots} lövés után`,
      unfinished: `félbehagyva ${shots} lövés után`,
    })[ending],
  lastMove: {
    solved: "jó megfejtés",
    wrong_claim: "rossz megfejtés",
    forfeit: "kizárás",
    resigned: "feladás",
    unfinished: "",
  },
  winner: (name) => `Győztes: ${name}`,
  theEnd: "Nincs több lépés",
  seriesScore: (won, lost) => `A sorozatban ${won} győzelmed és ${lost} vereséged van.`,
  playAgain: "Új játszma",
  nextGame: "Következő játszma",
  hints: (hints) => `${hints} tipp`,
  copyResult: "Eredmény másolása",
  copied: "Másolva",

  whatAnswer: (shot) => `${shot}: mi volt a válasz?`,
  howToTell: "Ha máshová lőttél, előbb koppints oda a táblán.",
  allSunk: "Minden hajó elsüllyedt.",
  undo: "Visszavonás",
  moves: "Lépések",

  review: "Elemzés",
  working: "Számolás…",
  backToGame: "Vissza a játszmához",
  beforeMove: "A tábla a lépés előtt",
  moveOf: (move, all) => `${move}. lépés / ${all}`,
  average: "Átlagos lövésszám",
  skill: ["Tudással nyerve", "Játékkal vesztve"],
  fortune: ["Szerencsével nyerve", "Balszerencse"],
  totalCost: {
    solved: "Leadott lövés",
    unfinished: "Várható lövés",
    unsolved: "Felszámított lövés",
  },
  skillWas: [
    "A lépések jobbak voltak a mintagépéinél.",
    "A lépések nagyjából olyan jók voltak, mint a mintagépéi.",
    "A lépések gyengébbek voltak a mintagépéinél.",
  ],
  luckWas: [
    "A válaszok szerencsések voltak.",
    "A szerencse átlagos volt.",
    "A válaszok balszerencsések voltak.",
  ],
  columns: ["Lépés", "Veszteség", "Pech"],
  shotsLost: "Elvesztett lövés",
  luck: "Pech, lövésben",
  grades: { better: "Kiváló", best: "Legjobb", good: "Jó", slip: "Pontatlan", mistake: "Hiba" },
  noDifference: "Az egész játékra nézve ez nem számított érezhetően.",
  why: {
    same: "A mintagép is ezt lépi.",
    known: "Ezt a választ előre lehetett tudni.",
    wounded: "Egy hajót már találat ért, és annak a következő mezője többet ígért.",
    late: "A tábla már biztos volt, ideje lett volna megfejteni.",
    claimed: "Újabb lövés már nem javíthatott a megfejtésen.",
    guessed:
      "Más tábla is lehetséges volt, így a megfejtés találgatás. A rossz megfejtés többe kerül, mint az összes lövés.",
    gaveUp: "A megfejtetlen tábla többe kerül, mint az összes lövés.",
  },
  promise: {
    battleship: (own, shot, other) =>
      `A találat esélye ${own} volt. A mintagép lövésénél (${shot}) ${other}.`,
    lap: (own, shot, other) =>
      `Az ablak ${own} bitet árulhatott el. A mintagépé (${shot}) ${other} bitet.`,
  },
  played: "ez a lövés",
  reference: "a mintagépé",
  tryAgain: "Újrapróbálom",
  showAnswer: "Mutasd a megoldást",
  nextMistake: "A következő hiba újra",
  findBetter: "Keress jobb lövést a szaggatott vonallal jelöltnél.",
  method: (name) =>
    `A plusz több lövést jelent, tehát rossz. A mintagép (${name}) minden lépést végigjátszik olyan táblákon, amelyek illenek az addig ismert válaszokhoz. A ± azt mutatja, mennyit tévedhet ez a mintavétel 100 esetből 95-ben.`,

  shipRules: (rules) =>
    [
      `Mindkét játékos elrejt egy flottát a tábláján (${rules.frame.width}×${rules.frame.height}). A hajók mérete: ${rules.pieces.join(", ")} mező.`,
      rules.shape === "bent"
        ? "A hajó be is kanyarodhat."
        : "Minden hajó egy sorban vagy egy oszlopban fekszik.",
      {
        any: "A hajók összeérhetnek.",
        corners: "A hajók a sarkukkal összeérhetnek, az oldalukkal nem.",
        none: "A hajók még a sarkukkal sem érhetnek össze.",
      }[rules.touch ?? "any"],
      "A játékosok felváltva lőnek egy-egy mezőre. A válasz: mellé vagy talált.",
      {
        length: "A hajó utolsó mezőjénél a válasz: süllyedt, a hajó méretével együtt.",
        plain: "A hajó utolsó mezőjénél a válasz: süllyedt.",
        cells: "A hajó utolsó mezőjénél a válasz: süllyedt, a hajó összes mezőjével együtt.",
        none: "Senki sem árulja el, ha egy hajó elsüllyedt.",
      }[rules.sunk ?? "plain"],
      rules.isNamed
        ? `A találat azt is elárulja, melyik hajót érte. A legnagyobbtól kezdve: ${rules.pieces.map((_, place) => named(place)).join(", ")}.`
        : "",
      rules.isSalvo ? "Minden körben annyit lősz, ahány hajód még úszik." : "",
      rules.hit === "again" ? "Találat után újra te lősz." : "",
      "Az nyer, aki előbb süllyeszti el a másik egész flottáját.",
    ].filter(Boolean),
  lapRules: ({ frame, pieces }) => [
    `Mindkét játékos ${pieces.length} területre osztja a tábláját (${frame.width}×${frame.height}), mindegyik ${pieces[0]} mezőből áll. A terület bármilyen alakú lehet, de a mezőinek oldalukkal kell összefüggniük.`,
    "A játékosok felváltva lőnek egy-egy 2×2 mezős ablakra.",
    "A válasz megmondja a négy mező területét, de azt nem, hogy melyik mező melyikben van.",
    "Lövés helyett bemondhatod az egész tábla megfejtését. Csak az alakzatok számítanak, a számozásuk nem.",
    "A jó megfejtés nyer, a rossz veszít. Az is jó, amelyet egyetlen ablak sem különböztet meg a táblától.",
  ],
  keys: {
    battleship: "Billentyűzet: a nyilakkal mozogsz a táblán, az Enter lő vagy rajzol.",
    lap: "Billentyűzet: a nyilakkal mozogsz a táblán, az Enter kérdez vagy rajzol. Ceruzával a számjegyek jelölnek, a Delete radíroz.",
  },

  errors: {
    apart: ([first, cell]) => `Egy hajó mezői nem függnek össze: ${first} és ${cell}.`,
    bent: ([first]) => `Egy hajó (${first}) bekanyarodik, pedig itt a hajók egyenesek.`,
    touching: ([first, cell]) => `Két hajó összeér (${first} és ${cell}), ezt a szabályok tiltják.`,
    fleet: () => "A hajók mérete nem az, amit a szabályok kérnek.",
    unequal: () => "Minden területnek ugyanannyi mezőből kell állnia.",
    cut: ([cell, rest]) =>
      `A területnek egyben kell lennie, de ${cell} és ${rest} el van vágva egymástól.`,
    unmarked: () => "A megfejtéshez előbb jelöld be minden mező területét.",
    contradiction: () =>
      "Nincs olyan tábla, amely ezt és az összes korábbi választ adná. Javítsd ki, vagy vonj vissza egy korábbit.",
    damaged: () => "Ez a játszma sérült, nem nyitható meg. A többi játszmád megvan.",
    later: () => "Ezt a játszmát egy újabb fogbench mentette. Nyisd meg azzal.",
    large: () => "Ez a játék túl nagy az oldalnak. A fogbench analyse parancs tudja elemezni.",
    gone: () => "Ez a játszma nincs meg ebben a böngészőben.",
    full: () =>
      "A böngésző nem tudja elmenteni a játszmát. Törölj néhány játszmát, vagy engedélyezd az oldalnak az adattárolást.",
    unreachable: () =>
      "A fogbench nem válaszol. Ellenőrizd, hogy fut-e, és töltsd újra az oldalt. A játszmáid megvannak.",
    other: () => "Valami elromlott. Töltsd újra az oldalt; a játszmáid megvannak.",
  },
};
