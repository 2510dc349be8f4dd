/** MariaDB and MySQL, which share all but a few spellings. */
@NullMarked
package dev.penstock.mariadb;

import org.jspecify.annotations.NullMarked;
