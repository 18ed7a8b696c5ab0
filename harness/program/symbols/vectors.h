/* Interrupt handlers, which the source calls TIMER0_OVF_vect and the compiler __vector_23. */
#pragma once

/* As avr-libc spells it for the ATmega32U4, less "_vect". NULL if the vector is reserved. */
const char *vector_name(unsigned vector);
/* The number for a name with its "_vect", or 0. */
unsigned vector_named(const char *name);
/* The number in a name such as "__vector_23", or 0. */
unsigned vector_of_symbol(const char *symbol);
