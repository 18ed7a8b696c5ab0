/* Newer compilers have dropped STABS. This is the entry by which an older one's is known. */
__asm__(".stabs \"gcc2_compiled.\",60,0,0,0");
