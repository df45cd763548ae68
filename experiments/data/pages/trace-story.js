// The words for values and events.

const withoutPackage = name => name.slice(name.lastIndexOf('.') + 1);
const methodText = place => `${withoutPackage(place.class)}.${place.method}`;
const objectText = object => `${object.text ?? withoutPackage(object.type)} #${object.id}`;
const objectsText = objects => objects.map(objectText).join(', ');
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

function valueText(slot) {
    if (slot.kind === 'reference')
        return slot.value === null ? 'null' : objectText(slot.value);
    return slot.value === undefined ? slot.kind : `${slot.value}${{long: 'L', float: 'f'}[slot.kind] ?? ''}`;
}

function allocationText(event) {
    const what = `Allocates ${objectText(event.object)} (${event.bytes} bytes)`;
    if (event.placement === 'heap')
        return `${what} on the heap: ${event.reason}.`;
    return `${what} in the region of ${methodText(event.owner)}.`;
}

function popText(event) {
    if (event.exception)
        return `${objectText(event.exception)} is not caught in ${methodText(event)}, so its frame is popped.`;
    return `${methodText(event)} returns${event.result ? ` ${valueText(event.result)}` : ''}, and its frame is popped.`;
}

function collectionTexts(event) {
    const roots = event.roots.map(slot => `${slot.name ?? `${slot.area} slot ${slot.slot}`} in ${methodText(slot)}`);
    return [`The collector runs: ${event.cause}.`,
            `It frees ${objectsText(event.freed) || 'none of the objects shown'}.`,
            `Roots in these frames: ${roots.join(', ') || 'none'}.`];
}

// Each gives a sentence or a list of them.
const STORIES = new Map(Object.entries({
    start: () => ['The run begins.', 'Step with the buttons or the arrow keys.'],
    push: event => `A frame is pushed for ${methodText(event)}, with ${counted(event.max_locals, 'local slot')} and ` +
                   `${counted(event.max_stack, 'slot')} of operand stack.`,
    step: event => `${methodText(event)} ${event.finished ? 'runs' : 'begins'} ${event.instruction}`,
    resume: event => `${methodText(event)} finishes ${event.instruction}`,
    catch: event => `${methodText(event)} catches ${valueText(event.stack[0])}.`,
    pop: popText,
    resolve: event => `First use: resolves ${event.kind} ${event.name}${event.target ? ` to ${event.target}` : ''}.`,
    allocate: allocationText,
    release: event => `Freed ${event.cause === 'pop' ? 'with the frame' : 'for reuse of the region'}, with no ` +
                      `collection: ${objectsText(event.objects)}.`,
    evict: event => `Evicted to the heap: ${objectsText(event.objects)}.`,
    collection: collectionTexts,
    cut: event => `The trace is cut here, after ${counted(event.steps, 'step')}. The program ran on.`,
    end: event => `The program exits with status ${event.status}, after ${counted(event.steps, 'step')}.`,
}));

const storyOf = moment => [moment.event, ...moment.notes].flatMap(event => STORIES.get(event.event)?.(event) ?? []);
