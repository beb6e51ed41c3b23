// A relation as a verb phrase in the tense of its fact: "spoke to" or "did not speak to".

/** The schema's lasting relations, and then its events. */
const STATES = {
  __proto__: null,
  WORKS_AT: "work at",
  HOLDS_OFFICE: "hold office in",
  COLLEAGUE_OF: "be a colleague of",
  MEMBER_OF: "be a member of",
  ADVISES: "advise",
  OWNS: "own",
  PART_OF: "be part of",
  HEADQUARTERED_IN: "be based in",
  LOCATED_IN: "be in",
  LIVES_IN: "live in",
  CITIZEN_OF: "be a citizen of",
  SPOUSE_OF: "be married to",
  CHILD_OF: "be a child of",
  SIBLING_OF: "be a sibling of",
  RELATIVE_OF: "be a relative of",
  IS_A: "be",
};
const EVENTS = {
  __proto__: null,
  STUDIED_AT: "study at",
  FOUNDED: "found",
  FOUNDED_ON: "be founded on",
  ACQUIRED: "acquire",
  BORN_IN: "be born in",
  BORN_ON: "be born on",
  DIED_IN: "die in",
  DIED_ON: "die on",
  CREATED: "create",
  RECEIVED_AWARD: "receive",
  FUNDED: "fund",
  SUED: "sue",
  ACCUSED: "accuse",
  MET: "meet",
};
const IRREGULAR = new Map(
  `arise:arose be:was bear:bore beat become:became begin:began bend:bent bet bid bind:bound bite:bit
  blow:blew break:broke breed:bred bring:brought broadcast build:built burst buy:bought cast
  catch:caught choose:chose come:came cost cut deal:dealt dig:dug do:did draw:drew drink:drank
  drive:drove eat:ate fall:fell feed:fed feel:felt fight:fought find:found flee:fled fly:flew
  forbid:forbade forecast forget:forgot forgive:forgave freeze:froze get:got give:gave go:went
  grow:grew hang:hung have:had hear:heard hide:hid hit hold:held hurt keep:kept know:knew lay:laid
  lead:led leave:left lend:lent let light:lit lose:lost make:made mean:meant meet:met pay:paid put
  quit read ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent
  set shake:shook shed shoot:shot shrink:shrank shut sing:sang sink:sank sit:sat slay:slew
  sleep:slept slide:slid speak:spoke spend:spent spin:spun split spread spring:sprang stand:stood
  steal:stole stick:stuck strike:struck swear:swore sweep:swept swim:swam take:took teach:taught
  tear:tore tell:told think:thought throw:threw wake:woke wear:wore win:won wind:wound write:wrote`
    .split(/\s+/)
    .map((forms) => [forms.split(":")[0], forms.split(":").at(-1)]),
);
const PREFIX = /^(co-|re-?|over|under|with|out|fore|mis|up)?(.*)/s;
const DOUBLED =
  /^[^aeiou]*[aeiou][^aeiouwxy]$|(mit|[cs]ur|[en]fer|sfer|pel|trol|qui[pt]|gret|nap)$/;
const PARTICLES = { intended: "to", necessary: "to", conditional: "would" };

export const inSchema = (relation) => /^[A-Z][A-Z0-9_]*$/.test(relation);

/** The words before and after the place of "not", which `verb` in wording.js fills. */
export function conjugated({ relation, qualifiers, negated, modality, language, written, object }) {
  const office = relation === "HOLDS_OFFICE" && qualifiers.office;
  const known = office ? `be ${office} of` : (STATES[relation] ?? EVENTS[relation]);
  if (!known && (inSchema(relation) || language !== "en" || !written)) {
    const words = inSchema(relation)
      ? relation.toLowerCase().replaceAll("_", " ")
      : asWritten(relation, !negated && written);
    return ["", words + (qualifiers.future ? " (future)" : qualifiers.ended ? " (ended)" : "")];
  }
  const isYear = known && object?.type === "Time" && object.name.length < 10;
  const phrase = isYear ? known.replace(/ on$/, " in") : (known ?? relation);
  const [, head, rest] = phrase.match(/^(\S*)(.*)/s);
  const modal = modality && !known && written?.match(/\b(may|might|can|could)\b(?! have)/)?.[0];
  const helper = PARTICLES[modality] ?? (modal || (qualifiers.future && "will"));
  if (helper) return helper === "to" ? ["", `to ${phrase}`] : [helper, phrase];
  const isPresent = !qualifiers.ended && (known ? relation in STATES : inPresent(head, written));
  const finite = (word) => (isPresent ? present(word) : past(word));
  if (head === "be") return [finite(head), rest.trim()];
  return negated ? [finite("do"), phrase] : ["", finite(head) + rest];
}

/** "is serving", "owns" and "has", but not "has told". */
function inPresent(head, written) {
  const words = written.toLowerCase().split(/[\s'’]+/);
  if (/^(is|are|am|does|do)n?$/.test(words[0])) return true;
  return words.at(-1) === present(head) || (words.length === 1 && words[0] === head);
}

function present(word) {
  const ending = word.replace(/(?<=[^aeiou])y$/, "ie").replace(/(?<=[sxzo]|[cs]h)$/, "e");
  return (
    new Map([
      ["be", "is"],
      ["have", "has"],
    ]).get(word) ?? `${ending}s`
  );
}

function past(word) {
  const [, prefix = "", stem] = IRREGULAR.has(word) ? [, "", word] : word.match(PREFIX);
  if (IRREGULAR.has(stem) && word !== "relay") return prefix + IRREGULAR.get(stem);
  if (/\w[^e]ed$/.test(word)) return word; // it was never made a lemma
  const doubled = DOUBLED.test(word) && !/ffer$|[lv]imit$/.test(word) ? word.at(-1) : "";
  return `${word.replace(/(?<=[^aeiou])y$/, "i").replace(/e$/, "")}${doubled}ed`;
}

/** Another language's verb is as its sentence has it, if that is one word and no Swedish passive. */
function asWritten(relation, written) {
  const isPlain = written && /^\S*[^\ss]$/.test(written);
  return isPlain ? relation.replace(/^\S+/, () => written.toLowerCase()) : relation;
}
