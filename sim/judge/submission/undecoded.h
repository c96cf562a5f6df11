/* Finding out what a file whose name could not be decoded is really called. For this folder. */
#ifndef PHOBOS_JUDGE_SUBMISSION_UNDECODED_H
#define PHOBOS_JUDGE_SUBMISSION_UNDECODED_H

#include "judge/submission/submission.h"

/* Gives each such file the name by which another includes it, if only one name fits it and that
 * name fits no other file. Every one goes on the submission's review. */
void undecoded_recover(struct submission *submission);

#endif
