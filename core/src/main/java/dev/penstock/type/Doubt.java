package dev.penstock.type;

/**
 * Why a file's column that looks like dates or numbers stayed text.
 *
 * @param reason a sentence that names the option to settle it
 * @param ambiguous whether its values can be read in two ways, so that a plain cast would guess
 */
public record Doubt(String reason, boolean ambiguous) {}
