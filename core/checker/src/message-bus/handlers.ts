import { isOptionalShape, type TypeShape, TypeShapeSchema } from "@suss/behavioral-ir";
import { own, type Runtime, type Runtimes } from "../deployed/runtimes.js";
import { sideAt, sitesOf } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { deployableOf, type End, type Ends, meet } from "./channels.js";

export function checkHandlers(ends: Ends, runtimes: Runtimes): Finding[] {
  return ends.receivers.flatMap((receiver) =>
    receiver.subject ? [...unsentFields(receiver, ends, runtimes), ...unsafeRepeats(receiver, ends)] : [],
  );
}

function unsentFields(receiver: End, ends: Ends, runtimes: Runtimes): Finding[] {
  // A handler of several queues may tell them apart in a way that was not read. An event's type is always known.
  const taken = receiver.bus
    ? [receiver]
    : ends.receivers.filter((other) => other.system === receiver.system && isSameHandler(other, receiver));
  const senders = ends.sends.filter((send) => taken.some((end) => meet(send, end) !== "no"));
  const sender = senders.find((send) => meet(send, receiver) === "yes");
  if (!sender || taken.some((end) => hasUnreadSender(end, ends, runtimes))) return [];
  const sent = senders.map(({ site }) => shapeOf(site.interaction.body));
  return sitesOf([receiver.summary], "message-receive").flatMap((site) =>
    missingPaths(shapeOf(site.interaction.body), sent).map((field) =>
      finding("boundaryFieldUnknown", {
        severity: "warning",
        boundary: receiver.binding,
        provider: sideAt(sender.site, field),
        consumer: sideAt(site, field),
        aspect: "receive",
        description: `The handler reads "${field}" from messages on "${receiver.subject}", but no sender includes it`,
      }),
    ),
  );
}

function isSameHandler(a: End, b: End): boolean {
  const [one, other] = [a.summary.location, b.summary.location];
  return deployableOf(a) === deployableOf(b) && one.file === other.file && one.range.start === other.range.start;
}

/** Infrastructure, something outside the project, or a function that is handed the channel and whose code was not read. */
function hasUnreadSender(end: End, { sends, feeds }: Ends, runtimes: Runtimes): boolean {
  if (!end.subject || !sends.some((send) => meet(send, end) !== "no")) return true;
  const isHanded = ({ contract }: Runtime): boolean =>
    Object.values(contract.envVarTargets ?? {}).some(({ logicalId }) => logicalId === (end.bus ?? end.subject));
  return (
    feeds.some((feed) => meet(feed, end) !== "no") ||
    runtimes.all.some((runtime) => runtime.units.length === 0 && isHanded(runtime))
  );
}

/** The fields that are read without a test, and that every body provably lacks. */
function missingPaths(read: TypeShape, bodies: TypeShape[]): string[] {
  const variants = bodies.flatMap((body) => (body.type === "union" ? body.variants : [body]));
  const records = variants.flatMap((body) =>
    body.type === "record" && !body.spreads?.length ? [body.properties] : [],
  );
  if (read.type !== "record" || records.length < variants.length) return [];
  return Object.entries(read.properties).flatMap(([name, shape]) => {
    const sent = records.flatMap((properties) => own(properties, name) ?? []);
    if (sent.length > 0) return missingPaths(shape, sent).map((path) => `${name}.${path}`);
    return isOptionalShape(shape) ? [] : name;
  });
}

function unsafeRepeats(receiver: End, { declared }: Ends): Finding[] {
  const queue = declared.find((channel) => meet(channel, receiver) === "yes");
  if (queue?.details.fifoQueue !== false) return [];
  return sitesOf([receiver.summary], "service-call")
    .filter(({ interaction }) => interaction.method.toUpperCase() === "POST")
    .map((site) =>
      finding("repeatUnsafeConsumer", {
        boundary: receiver.binding,
        provider: sideOf(queue.summary),
        consumer: sideAt(site),
        description: `"${receiver.subject}" may deliver a message twice, and its handler sends a POST each time`,
      }),
    );
}

const shapeOf = (body: unknown): TypeShape => TypeShapeSchema.safeParse(body).data ?? { type: "unknown" };
