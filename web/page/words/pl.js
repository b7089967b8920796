// The page's words in Polish, model-written.

const SHIPS = ["lotniskowiec", "pancernik", "krążownik", "okręt podwodny", "niszczyciel"];
/** @param {number} place */
const named = (place) => `${SHIPS[place] ?? "statek"}\u00a0#${place + 1}`;
const PLURALS = new Intl.PluralRules("pl");

/** @param {number} count @param {string} one @param {string} few @param {string} many */
function counted(count, one, few, many) {
  return `${count} ${count === 1 ? one : PLURALS.select(count) === "few" ? few : many}`;
}

/** @type {import("./en.js").Words} */
export const pl = {
  miss: "pudło",
  hit: "trafiony",
  sunk: "zatopiony",
  ship: (number) => `statek ${number}`,
  firstShip: 1,
  namedShip: named,
  region: (name) => `obszar ${name}`,
  advised: "zalecany",
  likeliest: "Najczęstszy",
  hiddenBoard: "Ukryta plansza",
  hunted: "Plansza, którą atakuje",
  chances: "Szanse, %",
  itsClaim: "Rozwiązanie",
  rings: "Ciągła ramka oznacza ostatni strzał, a przerywana następny.",
  move: "Ruch",
  beforeFirst: "Przed pierwszym ruchem",
  speed: "Tempo",
  transport: {
    first: "Pierwszy ruch",
    back: "Wstecz",
    play: "Odtwórz",
    pause: "Pauza",
    next: "Dalej",
    last: "Ostatni ruch",
  },
  noBoard: "Nie znaleziono pasującej planszy.",
  exact: (boards) => `Liczba pasujących plansz: ${boards.toLocaleString("pl")}.`,
  estimated: (margin) => `Wartości przybliżone (±${margin}%).`,

  languageName: "Polski",
  language: "Język",
  home: "Strona główna",
  close: "Zamknij",
  cancel: "Anuluj",
  rules: "Zasady",
  you: "Ty",

  title: "Odkryj, co ukrywa rywal",
  pitch:
    "Statki i LAP, dwie gry, do których wystarczą kartka i ołówek. Zagraj z botem, zapytaj o najlepszy strzał i sprawdź, ile w twojej grze było umiejętności, a ile szczęścia.",
  modes: {
    play: ["Graj", "Pięciu rywali; ostatni uczy się twoich nawyków."],
    daily: ["Plansza dnia", "Dziś taka sama dla wszystkich. Ile strzałów ci wystarczy?"],
    paper: ["Pomoc w grze na kartce", "Wpisuj strzały, a zobaczysz szanse i najlepszy ruch."],
    watch: ["Oglądaj", "Grają dwa boty, a obok widać ich szanse."],
  },
  kinds: {
    play: "Partia",
    daily: "Plansza dnia",
    paper: "Na kartce",
    watch: "Dwa boty",
    file: "Z pliku",
  },
  states: { open: "Graj dalej", won: "Wygrana", lost: "Przegrana" },
  yourGames: "Twoje partie",
  noGames: "Tu znajdziesz swoje partie.",
  openFile: "Otwórz plik",
  delete: "Usuń",
  deleteGame: "Usunąć tę partię?",
  cannotUndo: "Tego nie da się cofnąć.",
  footnote: "Wszystko zostaje na tym urządzeniu. Polski tekst napisał model językowy.",

  games: {
    torpedo: ["Torpedó", "6×6, węgierska, szybka"],
    classic: ["Klasyczna", "10×10, pięć statków"],
    russian: ["Rosyjska", "10 statków, bez stykania"],
    hasbro: ["Hasbro", "Trafienie zdradza statek"],
    salvo: ["Salwa", "Ile statków, tyle strzałów"],
    popgym: ["POPGym", "Bez informacji o zatopieniu"],
    lap: ["LAP", "8×8, polska, cztery obszary"],
    "lap:size=6x6": ["Mały LAP", "6×6, dobry na początek"],
  },
  whichGame: "Gra",
  rival: "Rywal",
  starter: "Pierwszy bot",
  second: "Drugi bot",
  levels: ["Nowicjusz", "Amator", "Weteran", "Ekspert", "Spryciarz"],
  aboutLevels: {
    battleship: [
      "Idzie za trafieniem, ale często strzela na oślep.",
      "Szuka według wzoru i dobija każdy statek.",
      "Strzela tam, gdzie zmieści się najwięcej statków.",
      "Planuje całe polowanie.",
      "Z partii na partię zapamiętuje, gdzie chowasz statki i jak strzelasz.",
    ],
    lap: [
      "Pyta na chybił trafił i zwleka z rozwiązaniem.",
      "Sprawdza planszę według stałego wzoru.",
      "Pyta o okno, które powie najwięcej.",
      "Planuje całe polowanie.",
      "Z partii na partię zapamiętuje, jak dzielisz planszę i jak pytasz.",
    ],
  },
  yourBoard: "Twoja plansza",
  onScreen: ["Na ekranie", "Strona odpowiada za ciebie"],
  onPaper: ["Tylko na kartce", "Ty odpowiadasz na strzały bota"],
  begin: "Zacznij",
  newSeries: "Nowa seria",
  goOnWithSeries: (won, lost) => `Kontynuuj serię (${won}:${lost})`,

  placeTitle: { battleship: "Ukryj swoją flotę", lap: "Podziel swoją planszę" },
  howToPlace: {
    battleship:
      "Przeciągnij po polach statku albo dotykaj ich po kolei. Drugie dotknięcie czyści pole, a dotknięcie statku na liście zdejmuje go w całości.",
    lap: "Wybierz obszar, a potem przeciągnij po jego polach albo ich dotykaj. Drugie dotknięcie czyści pole.",
  },
  tools: "Narzędzia",
  rubber: "Gumka",
  randomBoard: "Losowa plansza",
  clear: "Wyczyść",
  boardReady: "Plansza jest gotowa.",
  cellsLeft: (cells) => `Jeszcze ${counted(cells, "pole", "pola", "pól")}.`,

  against: (name) => `Rywal: ${name}`,
  yourTurn: "Twój ruch",
  answerIt: "Odpowiedz botowi",
  thinking: (name) => `${name} myśli…`,
  shots: (shots) => counted(shots, "strzał", "strzały", "strzałów"),
  salvo: (shot, all) => `strzał ${shot} z ${all}`,
  howToShoot: {
    battleship: "Dotknij pola, aby strzelić.",
    lap: "Dotknij przecięcia linii, aby zapytać o cztery pola wokół niego.",
  },
  howToPencil: "To, co wiesz, zaznacz ołówkiem: wybierz obszar i dotykaj jego pól.",
  afloat: (sizes) => `Mogą jeszcze pływać: ${sizes.join(", ") || "żadne"}`,
  window: "Pytaj",
  hint: "Podpowiedź",
  chancesShown: "Liczby to szanse w procentach.",
  advice: (next) =>
    next?.pieces ? "Plansza jest pewna: zgłoś rozwiązanie." : `Najlepszy strzał: ${next?.text}`,
  pencilIn: "Wrysuj ołówkiem",
  claim: "Zgłoś rozwiązanie",
  claimThis: "Zgłosić tę planszę?",
  claimEnds: "Zgłoszenie kończy partię. Jeśli jest trafne, wygrywasz; jeśli nie, przegrywasz.",
  giveUp: "Poddaj się",
  giveUpNow: "Poddać tę partię?",
  givingUp: "Przegrasz ją i zobaczysz ukrytą planszę.",
  save: "Zapisz plik",
  answer: "Odpowiedź",
  tapRegions: "Wskaż obszar każdego z czterech pól, w dowolnej kolejności.",
  botShoots: (name, shot) => `${name} strzela w ${shot}. Co tam jest?`,
  botClaims: (name) => `${name} twierdzi, że to twoja plansza. Ma rację?`,
  right: "Tak",
  wrong: "Nie",
  answerEnds: "Ta odpowiedź kończy partię",
  endGame: "Zakończ partię",
  undoAnswer: "Cofnij moją odpowiedź",

  headline: (won, isAlone) =>
    isAlone ? (won ? "Rozwiązane!" : "Nie udało się") : won ? "Wygrana!" : "Przegrana",
  deed: (ending, shots) => {
    const deeds = {
      solved: "rozwiązane",
      wrong_claim: "błędne rozwiązanie",
      forfeit: "walkower",
      resigned: "poddanie",
      unfinished: "przerwane",
    };
    return `${deeds[ending]} po ${counted(shots, "strzale", "strzałach", "strzałach")}`;
  },
  lastMove: {
    solved: "trafne rozwiązanie",
    wrong_claim: "błędne rozwiązanie",
    forfeit: "walkower",
    resigned: "poddanie",
    unfinished: "",
  },
  winner: (name) => `Zwycięzca: ${name}`,
  theEnd: "Nie ma więcej ruchów",
  seriesScore: (won, lost) => `Twoje wygrane w serii: ${won}, przegrane: ${lost}.`,
  playAgain: "Zagraj jeszcze raz",
  nextGame: "Następna partia",
  hints: (hints) => counted(hints, "podpowiedź", "podpowiedzi", "podpowiedzi"),
  copyResult: "Kopiuj wynik",
  copied: "Skopiowano",

  whatAnswer: (shot) => `Jaka była odpowiedź na ${shot}?`,
  howToTell:
    "Jeśli strzał padł gdzie indziej, najpierw dotknij tego miejsca na planszy. Aby poprawić odpowiedź, dotknij jej na liście.",
  allSunk: "Wszystkie statki są zatopione.",
  undo: "Cofnij",
  moves: "Ruchy",

  review: "Analiza",
  working: "Trwa liczenie…",
  backToGame: "Wróć do partii",
  beforeMove: "Plansza przed tym ruchem",
  moveOf: (move, all) => `Ruch ${move} z ${all}`,
  average: "Średnia bota wzorcowego",
  skill: "Wpływ ruchów",
  fortune: "Wpływ szczęścia",
  totalCost: {
    solved: "Oddane strzały",
    unfinished: "Oczekiwane strzały",
    unsolved: "Naliczone strzały",
  },
  skillWas: [
    "Ruchy były lepsze niż ruchy bota wzorcowego.",
    "Ruchy były mniej więcej tak dobre jak ruchy bota wzorcowego.",
    "Ruchy były słabsze niż ruchy bota wzorcowego.",
  ],
  luckWas: ["Szczęście dopisało.", "Szczęście było przeciętne.", "Szczęście nie dopisało."],
  restExpected: "Liczba brakujących strzałów jest szacowana.",
  columns: ["Ruch", "Strata", "Pech"],
  shotsLost: "Stracone strzały",
  firstTime: "Za pierwszym razem",
  luck: "Pech, w strzałach",
  grades: {
    better: "Świetny",
    best: "Najlepszy",
    good: "Dobry",
    slip: "Niedokładność",
    mistake: "Błąd",
  },
  noDifference: "W całej partii nie zrobiło to wyraźnej różnicy.",
  why: {
    same: "Bot wzorcowy gra tak samo.",
    known: "Tę odpowiedź można było przewidzieć.",
    wounded: "Jeden statek był już trafiony, a jego następne pole dawało większe szanse.",
    late: "Plansza była już pewna, więc należało zgłosić rozwiązanie.",
    claimed: "Żaden kolejny strzał nie mógł poprawić rozwiązania.",
    misread: "Odpowiedzi wyznaczały już planszę, ale rozwiązanie do nich nie pasuje.",
    guessed:
      "Plansza nie była jeszcze pewna, więc było to zgadywanie. Błędne rozwiązanie kosztuje więcej niż wszystkie strzały.",
    gaveUp: "Nierozwiązana plansza kosztuje więcej niż wszystkie strzały.",
  },
  promise: {
    battleship: (own, shot, other) =>
      `Szansa trafienia wynosiła ${own}. W polu bota wzorcowego (${shot}): ${other}.`,
    lap: (own, shot, other) =>
      `To okno dawało średnio ${own} bita informacji (bit zmniejsza liczbę plansz o połowę). Okno bota wzorcowego (${shot}): ${other} bita.`,
  },
  played: "ten strzał",
  reference: "strzał bota wzorcowego",
  tryAgain: "Spróbuj ponownie",
  showAnswer: "Pokaż odpowiedź",
  nextMistake: "Popraw następny błąd",
  findBetter: "Znajdź na planszy lepszy strzał.",
  dashedWasPlayed: "Przerywana ramka to strzał z partii.",
  method: (name) =>
    `Plus oznacza więcej strzałów, czyli gorzej. Bot wzorcowy (${name}) dogrywa każdy ruch na planszach zgodnych z tym, co było wtedy wiadomo. ± pokazuje, o ile wynik może się różnić od dokładnego (w 95 przypadkach na 100).`,

  shipRules: (rules) =>
    [
      `Każdy gracz ukrywa flotę na planszy ${rules.frame.width}×${rules.frame.height}. Wielkości statków: ${rules.pieces.join(", ")}.`,
      rules.shape === "bent"
        ? "Statek może być zgięty."
        : "Każdy statek leży w jednym wierszu albo w jednej kolumnie.",
      {
        any: "Statki mogą się stykać.",
        corners: "Statki mogą stykać się rogami, ale nie bokami.",
        none: "Statki nie mogą się stykać, nawet rogami.",
      }[rules.touch ?? "any"],
      "Gracze na zmianę strzelają w jedno pole. Odpowiedź brzmi „pudło” albo „trafiony”.",
      {
        length: "Przy ostatnim polu statku odpowiedź brzmi „zatopiony”, wraz z jego wielkością.",
        plain: "Przy ostatnim polu statku odpowiedź brzmi „zatopiony”.",
        cells:
          "Przy ostatnim polu statku odpowiedź brzmi „zatopiony”, wraz ze wszystkimi jego polami.",
        none: "Nikt nie mówi, że statek zatonął.",
      }[rules.sunk ?? "plain"],
      rules.isNamed
        ? `Trafienie zdradza też, który to statek. Od największego: ${rules.pieces.map((_, place) => named(place)).join(", ")}.`
        : "",
      rules.isSalvo ? "W każdej turze masz tyle strzałów, ile twoich statków jeszcze pływa." : "",
      rules.hit === "again" ? "Po trafieniu strzelasz ponownie." : "",
      "Wygrywa ten, kto pierwszy zatopi całą flotę rywala.",
    ].filter(Boolean),
  lapRules: ({ frame, pieces }) => [
    `Każdy gracz dzieli planszę ${frame.width}×${frame.height} na ${counted(pieces.length, "obszar", "obszary", "obszarów")} po ${counted(pieces[0], "polu", "pola", "pól")}. Obszar może mieć dowolny kształt, ale jego pola muszą łączyć się bokami.`,
    "Gracze na zmianę oddają strzał, czyli pytają o okno 2×2.",
    "Odpowiedź podaje obszary tych czterech pól, ale nie mówi, które pole leży w którym.",
    "Na przykład AB-1,2 ▲▲■■: w kolumnach A i B oraz wierszach 1 i 2 dwa pola należą do obszaru II (▲), a dwa do obszaru III (■).",
    "Zamiast strzału możesz zgłosić rozwiązanie, czyli całą planszę. Liczą się tylko kształty, nie ich numery.",
    "Trafne rozwiązanie wygrywa, błędne przegrywa. Trafne jest też takie, którego żadne okno nie odróżni od planszy.",
  ],
  keys: {
    battleship: "Klawiatura: strzałki poruszają po planszy, a Enter strzela albo rysuje.",
    lap: "Klawiatura: strzałki poruszają po planszy, a Enter pyta albo rysuje. Z ołówkiem cyfra zaznacza pole, a Delete je wymazuje.",
  },

  errors: {
    apart: ([first, cell]) => `Statek na ${first} nie łączy się ze swoim polem ${cell}.`,
    bent: ([first]) => `Statek na ${first} jest zgięty, a tutaj statki są proste.`,
    touching: ([first, cell]) =>
      `Statki na ${first} i ${cell} stykają się, a zasady tego zabraniają.`,
    fleet: () => "Statki nie mają wielkości, których wymagają zasady.",
    unequal: () => "Każdy obszar musi mieć tyle samo pól.",
    cut: ([cell, rest]) => `Obszar musi być w jednym kawałku, a ${cell} jest odcięte od ${rest}.`,
    unmarked: () => "Aby zgłosić rozwiązanie, najpierw zaznacz obszar każdego pola.",
    contradiction: () => "Ta odpowiedź przeczy pozostałym. Popraw ją albo wcześniejszą.",
    damaged: () =>
      "Ta partia jest uszkodzona i nie da się jej otworzyć. Pozostałe partie są bezpieczne.",
    later: () => "Tę partię zapisał nowszy fogbench. Otwórz ją w nim.",
    large: () =>
      "Ta gra jest za duża dla strony. Może ją przeanalizować polecenie fogbench analyse.",
    gone: () => "W tej przeglądarce nie ma takiej partii.",
    full: () =>
      "Przeglądarka nie może zapisać partii. Usuń kilka partii albo pozwól stronie przechowywać dane.",
    unreachable: () =>
      "fogbench nie odpowiada. Sprawdź, czy działa, i odśwież stronę. Twoje partie są bezpieczne.",
    other: () => "Coś poszło nie tak. Odśwież stronę; twoje partie są bezpieczne.",
  },
};
