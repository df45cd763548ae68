/* The frames of a StackMapTable. */
#include "analysis/classfile/stack_map.h"
#include "experiments/disasm/listing.h"

static void print_items(struct listing *listing, struct reader *body, const char *label, unsigned count)
{
    static const char *const words[] = {"top", "int", "float", "double", "long", "null", "this"};
    listing_put(listing, "  %s = [", label);
    for (unsigned i = 0; i < count && reader_has(body, 1); i++) {
        unsigned item = reader_u1(body);
        listing_put(listing, " ");
        if (item == ITEM_OBJECT)
            listing_operand(listing, reader_u2(body));
        else if (item == ITEM_UNINITIALIZED)
            listing_put(listing, "uninitialized %u", reader_u2(body));
        else
            listing_put(listing, "%s", item < COUNT_OF(words) ? words[item] : "?");
        listing_put(listing, "%s", i + 1 < count ? "," : " ");
    }
    listing_line(listing, "]");
}

static const char *frame_name(unsigned type)
{
    static const struct {
        enum map_frame_type first;
        const char *name;
    } ranges[] = {
        {MAP_FULL, "full_frame"},
        {MAP_APPEND, "append"},
        {MAP_SAME_EXTENDED, "same_frame_extended"},
        {MAP_CHOP, "chop"},
        {MAP_ONE_OPERAND_EXTENDED, "same_locals_1_stack_item_frame_extended"},
        {MAP_RESERVED, "reserved"},
        {MAP_ONE_OPERAND, "same_locals_1_stack_item"},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (type >= ranges[i].first)
            return ranges[i].name;
    return "same";
}

void listing_stack_map(struct listing *listing, struct reader *body)
{
    unsigned count = reader_u2(body);
    listing_line(listing, " number_of_entries = %u", count);
    for (; count > 0 && reader_has(body, 1); count--) {
        unsigned type = reader_u1(body);
        listing_line(listing, "frame_type = %u /* %s */", type, frame_name(type));
        if (type >= MAP_RESERVED)
            listing_line(listing, "  offset_delta = %u", reader_u2(body));
        if (type >= MAP_APPEND)
            print_items(listing, body, "locals", type == MAP_FULL ? reader_u2(body) : type - MAP_SAME_EXTENDED);
        if (type == MAP_FULL || (type >= MAP_ONE_OPERAND && type <= MAP_ONE_OPERAND_EXTENDED))
            print_items(listing, body, "stack", type == MAP_FULL ? reader_u2(body) : 1);
    }
}
