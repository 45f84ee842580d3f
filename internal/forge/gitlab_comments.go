package forge

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	gitlab "gitlab.com/gitlab-org/api/client-go/v2"

	"github.com/gavel/gavel/internal/posting"
)

func (g *gitLab) discussions(ctx context.Context) ([]*gitlab.Discussion, error) {
	const fields = "notes.id notes.body notes.author?.username notes.system notes.created_at notes.updated_at"
	return allOnGitLab(ctx, fields, func(o ...gitlab.RequestOptionFunc) ([]*gitlab.Discussion, *gitlab.Response, error) {
		options := &gitlab.ListMergeRequestDiscussionsOptions{ListOptions: gitlab.ListOptions{PerPage: perPage}}
		return g.api.Discussions.ListMergeRequestDiscussions(g.at.Repo, g.number, options, o...)
	})
}

// Comments leaves out internal notes, whose words must not reach a comment that everyone can read.
func (g *gitLab) Comments(ctx context.Context) (comments []posting.Comment, _ error) {
	discussions, err := g.discussions(ctx)
	for _, discussion := range discussions {
		for _, n := range discussion.Notes {
			if !n.System && !n.Internal {
				comments = append(comments, posting.Comment{ID: n.ID, Author: n.Author.Username, Body: n.Body, Edited: g.mayBeEdited(ctx, n)})
			}
		}
	}
	slices.SortFunc(comments, func(a, b posting.Comment) int { return cmp.Compare(a.ID, b.ID) })
	return comments, err
}

// mayBeEdited goes by a note's times. A reaction, a reply or resolving its thread changes them too, so for a ruling
// it also asks GraphQL, which names an editor only if the text has changed.
func (g *gitLab) mayBeEdited(ctx context.Context, n *gitlab.Note) bool {
	if isUpdated := !n.UpdatedAt.Equal(*n.CreatedAt); !isUpdated || !posting.IsRuling(n.Body) {
		return isUpdated
	}
	var answer struct {
		Data struct {
			Note struct{ LastEditedBy *struct{} }
		}
		Errors []struct{}
	}
	query := fmt.Sprintf(`query { note(id: "gid://gitlab/Note/%d") { lastEditedBy { username } } }`, n.ID)
	_, err := g.api.GraphQL.Do(gitlab.GraphQLQuery{Query: query}, &answer, withFields(ctx, "data.note.lastEditedBy?"))
	return err != nil || len(answer.Errors) > 0 || answer.Data.Note.LastEditedBy != nil
}

func (g *gitLab) SetComment(ctx context.Context, id int64, body string) (err error) {
	if id == 0 {
		_, _, err = g.api.Notes.CreateMergeRequestNote(g.at.Repo, g.number, &gitlab.CreateMergeRequestNoteOptions{Body: &body}, gitlab.WithContext(ctx))
	} else {
		_, _, err = g.api.Notes.UpdateMergeRequestNote(g.at.Repo, g.number, id, &gitlab.UpdateMergeRequestNoteOptions{Body: &body}, gitlab.WithContext(ctx))
	}
	return err
}

func (g *gitLab) Threads(ctx context.Context) (threads []posting.Thread, _ error) {
	discussions, err := g.discussions(ctx)
	for _, d := range discussions {
		if len(d.Notes) > 0 && d.Notes[0].Position != nil {
			n := d.Notes[0]
			threads = append(threads, posting.Thread{
				ID: d.ID, CommentID: n.ID, File: n.Position.NewPath, Author: n.Author.Username, Body: n.Body, Resolved: n.Resolved,
			})
		}
	}
	return threads, err
}

func (g *gitLab) AddThreads(ctx context.Context, commit string, comments []posting.LineComment) error {
	mr, err := g.request(ctx)
	if err != nil || mr.DiffRefs.HeadSha != commit { // the lines are not those of a later push
		return err
	}
	for _, c := range comments {
		_, _, err := g.api.Discussions.CreateMergeRequestDiscussion(g.at.Repo, g.number, &gitlab.CreateMergeRequestDiscussionOptions{
			Body: &c.Body,
			Position: &gitlab.PositionOptions{
				PositionType: new("text"), BaseSHA: &mr.DiffRefs.BaseSha, StartSHA: &mr.DiffRefs.StartSha, HeadSHA: &commit,
				NewPath: &c.File, OldPath: &c.OldFile, NewLine: new(int64(c.Line)), OldLine: optional(int64(c.OldLine)),
			},
		}, gitlab.WithContext(ctx))
		isOutsideDiff := gitLabCode(err) == http.StatusBadRequest
		if err != nil && !isOutsideDiff {
			return err
		}
	}
	return nil
}

func (g *gitLab) EditThread(ctx context.Context, t posting.Thread) error {
	options := &gitlab.UpdateMergeRequestDiscussionNoteOptions{Body: &t.Body}
	_, _, err := g.api.Discussions.UpdateMergeRequestDiscussionNote(g.at.Repo, g.number, t.ID, t.CommentID, options, gitlab.WithContext(ctx))
	return err
}

func (g *gitLab) Resolve(ctx context.Context, t posting.Thread) error {
	options := &gitlab.ResolveMergeRequestDiscussionOptions{Resolved: new(true)}
	_, _, err := g.api.Discussions.ResolveMergeRequestDiscussion(g.at.Repo, g.number, t.ID, options, gitlab.WithContext(ctx))
	return err
}
